/** The rooms whose games are observed: against the computer, by quick match, and rated. */
import { SEATS } from "../../../shared/game/seat.ts";
import { QuickMatch } from "../../sdk/quick-match.ts";
import { newSecret } from "../../sdk/secret.ts";
import type { MixEntry } from "../scenario.ts";
import { ObservingPlayer } from "./observing-player.ts";
import { countFailure, RETRY_MS, type Place, type Simulation } from "./simulation.ts";

type Entry<Kind> = Extract<MixEntry, { kind: Kind }>;

export class ObservedRoom implements Simulation {
  isPlaying = false;
  readonly stopping = new AbortController();
  readonly #place: Place;
  readonly #players: ObservingPlayer[];

  constructor(place: Place, players: ObservingPlayer[]) {
    this.#place = place;
    this.#players = players;
  }

  get isSettled(): boolean {
    return this.#players.every((player) => player.isSettled);
  }

  /** Runs `round` again and again until the test stops. A refusal is counted, and it starts afresh. */
  async repeat(round: () => Promise<unknown>): Promise<void> {
    while (!this.#place.isStopped) {
      try {
        await round();
      } catch (error) {
        countFailure(this.#place.recorder, error);
        await this.#place.sleep(RETRY_MS);
      }
    }
  }

  beginMeasuring(): void {
    this.#place.startDropping(this.#players.map(({ client }) => client));
  }

  stop(): void {
    this.#place.isStopped = true;
    this.stopping.abort();
    for (const player of this.#players) player.wake();
  }

  checkForLostEvents(): void {
    for (const { client } of this.#players) client.checkForLostEvents();
  }

  close(): void {
    this.#place.close();
    for (const player of this.#players) player.close();
  }
}

export function startComputerRoom(place: Place, entry: Entry<"computer">): Simulation {
  const { preset, level: opponent, thinkMs } = entry;
  const player = new ObservingPlayer(place, 0, { secret: newSecret() }, thinkMs);
  const room = new ObservedRoom(place, [player]);
  void room.repeat(async () => {
    const seat = preset === "hunt" ? 1 : 0;
    const code = await player.enter({ rules: { preset }, opponent, seat });
    room.isPlaying = true;
    await player.play(code);
  });
  return room;
}

/** Two players who queue apart, so each may meet anybody. The load token has a queue of its own. */
export function startQuickMatchRoom(place: Place, entry: Entry<"quick-match">): Simulation {
  const { preset, thinkMs } = entry;
  const players = SEATS.map(
    (at) => new ObservingPlayer(place, at, { secret: newSecret() }, thinkMs),
  );
  const room = new ObservedRoom(place, players);
  for (const player of players) {
    const queue = new QuickMatch(player.client.connection);
    void room.repeat(async () => {
      const code = await queue.find({ preset }, room.stopping.signal);
      if (code === null) return;
      await player.enter(code);
      room.isPlaying = true;
      await player.play(code);
    });
  }
  return room;
}

export function startRatedRoom(place: Place, entry: Entry<"rated">, tokens: string[]): Simulation {
  const { preset, thinkMs } = entry;
  const playerAt = (at: number): ObservingPlayer =>
    new ObservingPlayer(place, at, { token: tokens[at] }, thinkMs);
  const [host, guest] = [playerAt(0), playerAt(1)];
  const room = new ObservedRoom(place, [host, guest]);
  void room.repeat(async () => {
    const code = await host.enter({ rules: { preset }, rated: true });
    const playAsGuest = async (): Promise<void> => {
      await guest.enter(code);
      room.isPlaying = true;
      await guest.play(code);
    };
    await Promise.all([host.play(code), playAsGuest()]);
  });
  return room;
}
