/** A host and its entrants, who play one tournament after another. */
import { seededRandom } from "../../../shared/game/random.ts";
import { CLASSIC_FLEET, PRESETS } from "../../../shared/game/rules.ts";
import type { Ship } from "../../../shared/game/ship.ts";
import type { TournamentView } from "../../../shared/protocol/tournament.ts";
import { newSecret } from "../../sdk/secret.ts";
import type { Scenario } from "../scenario.ts";
import { drawFleet } from "./expected-game.ts";
import { ObservedRoom } from "./observed-rooms.ts";
import { ObservingPlayer } from "./observing-player.ts";
import { countFailure, type Place, type Simulation } from "./simulation.ts";

type Settings = NonNullable<Scenario["tournament"]>;

/** Longer than the longest think time. */
const TURN_SECONDS = 30;
/** An arena would otherwise outlive a tester that was killed. */
const ARENA_MINUTES = 10;

interface Current {
  code: string | null;
  raceFleet: Ship[] | null;
}

export function startTournament(place: Place, { format, entrants, thinkMs }: Settings): Simulation {
  const newPlayer = (at: number): ObservingPlayer =>
    new ObservingPlayer(place, at, { secret: newSecret() }, thinkMs);
  const host = newPlayer(0);
  const players = Array.from({ length: entrants }, (_, at) => newPlayer(at + 1));
  const simulation = new ObservedRoom(place, [host, ...players]);
  const current: Current = { code: null, raceFleet: null };
  const { connection } = host.client;
  let onEnded = (): void => undefined;

  const noteView = ({ code, phase }: TournamentView): void => {
    if (code === current.code && phase === "ended") onEnded();
  };
  connection.onRoomlessMessage.add((name, body) => {
    if (name === "tournament") noteView(body as TournamentView);
  });
  connection.onConnect.add(() => {
    if (current.code === null) return;
    connection
      .command("tournament:watch", { tournament: current.code })
      .then(({ tournament }) => noteView(tournament))
      .catch((error: unknown) => countFailure(place.recorder, error));
  });
  for (const player of players) playEachPairing(place, player, current);
  simulation.stopping.signal.addEventListener("abort", () => {
    const tournament = current.code;
    // It may have ended by itself just then.
    if (tournament) connection.command("tournament:end", { tournament }).catch(() => null);
  });

  void simulation.repeat(async () => {
    const isRace = format === "race";
    const rules = isRace ? { ...PRESETS.hunt, fleet: [...CLASSIC_FLEET] } : PRESETS.classic;
    const options = {
      ...{ title: "Load test", format, rules: { ...rules, turnSeconds: TURN_SECONDS } },
      ...(format === "arena" && { minutes: ARENA_MINUTES }),
    };
    const created = await connection.command("tournament:create", options, { timing: "create" });
    const tournament = (current.code = created.tournament.code);
    const ended = new Promise<void>((resolve) => (onEnded = resolve));
    current.raceFleet = isRace ? drawFleet(rules, seededRandom(place.nextSeed())) : null;
    if (current.raceFleet) {
      await connection.command("tournament:place", { tournament, ships: current.raceFleet });
    }
    const clients = players.map(({ client }) => client.connection);
    await Promise.all(
      clients.map((each) => each.command("tournament:join", { tournament }, { timing: "join" })),
    );
    if (place.isStopped) return;
    await connection.command("tournament:start", { tournament });
    simulation.isPlaying = true;
    await ended;
    current.code = null;
    await Promise.all(
      [connection, ...clients].map((each) => each.command("tournament:unwatch", { tournament })),
    );
  });
  return simulation;
}

function playEachPairing(place: Place, player: ObservingPlayer, current: Current): void {
  const { connection } = player.client;
  const fail = (error: unknown): void => countFailure(place.recorder, error);
  let [latest, playing] = ["", Promise.resolve()];
  connection.onMessage.add((name, { room }) => {
    // A pairing is sent again after each reconnection.
    if (name !== "paired" || room === latest) return;
    latest = room;
    const { raceFleet } = current;
    playing = playing
      .then(async () =>
        place.isStopped ? undefined : player.play(await player.enter(room, raceFleet)),
      )
      .catch(fail);
  });
  connection.onConnect.add(() => {
    const tournament = current.code;
    if (tournament) connection.command("tournament:watch", { tournament }).catch(fail);
  });
}
