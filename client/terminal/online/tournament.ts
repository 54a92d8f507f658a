/** `play` in a tournament: enters it, and takes the player to each game until the end. */
import { setTimeout as sleep } from "node:timers/promises";
import { mustPlace } from "../../../shared/summary/due.ts";
import { accountApi, BattleshipError, watchTournament } from "../../sdk/index.ts";
import type { Client, Tournament } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { tournamentCommand } from "./address.ts";
import { roomFlagsIn, usageError, type PlayFlags } from "./flags.ts";
import { openSignIn } from "./sign-in.ts";
import type { TournamentAddress } from "./tournament-address.ts";
import { personPlayer, programPlayer, type TournamentPlayer } from "./tournament-player.ts";
import { openingLines, standingsLines, waitingLine } from "./tournament-report.ts";
import { printLines, untilStopped } from "./unattended.ts";
import { withClient } from "./with-client.ts";

/** Someone who quits does not wait longer than this for the server to pause them. */
const LEAVE_MS = 2000;
const GONE: BattleshipError["code"][] = ["no-such-room", "wrong-phase"];

export async function playTournament(
  { origin, code }: TournamentAddress,
  flags: PlayFlags,
): Promise<void> {
  if (flags.new || flags.quick || flags.acceptChallenges || roomFlagsIn(flags).length > 0) {
    throw usageError("A tournament has its own rules, and chooses your opponents.");
  }
  if (flags.fleet !== undefined) {
    throw usageError("Each game reveals its fleets, so a tournament does not take --fleet.");
  }
  const { guest, token } = await openSignIn(flags.identity, origin);
  const server = token === undefined ? { origin, secret: guest?.secret } : { origin, token };
  const api = accountApi(origin, { token });
  const { program, moveSeconds } = flags;

  async function enter(client: Client): Promise<Tournament> {
    const tournament = await watchTournament(client, code);
    if (tournament.view.phase !== "ended") await tournament.join({ name: flags.name });
    return tournament;
  }

  await withClient(server, enter, async (client, tournament) => {
    printLines(...openingLines(tournament.view));
    const isAttended = program === undefined;
    await untilStopped(client, { isScript: !isAttended, isQuiet: isAttended }, async (stopping) => {
      const entry = { client, api, tournament, stopping };
      const player = isAttended
        ? personPlayer(entry)
        : programPlayer(entry, { program, moveSeconds });
      const stopWatching = watchOwnStatus(tournament, player, stopping);
      try {
        await playGames(client, tournament, player, flags, stopping.signal);
      } finally {
        stopWatching();
        player.close();
        await finish(tournament, tournamentCommand(origin, code, flags.identity));
      }
    });
  });
}

function watchOwnStatus(
  tournament: Tournament,
  player: TournamentPlayer,
  stopping: AbortController,
): () => void {
  let before = tournament.view.you?.status;
  return tournament.onView(({ you, phase }) => {
    const status = you?.status;
    if (status === before || phase === "ended") return;
    before = status;
    if (status === "paused") player.onPaused();
    if (status === "removed")
      stopping.abort(new Failure("The host has removed you from the tournament."));
  });
}

async function playGames(
  client: Client,
  tournament: Tournament,
  player: TournamentPlayer,
  { random }: PlayFlags,
  signal: AbortSignal,
): Promise<void> {
  const stopped = new Promise<null>((resolve) =>
    signal.addEventListener("abort", () => resolve(null)),
  );
  for (let games = 0; !signal.aborted && tournament.view.phase !== "ended"; games++) {
    player.print(waitingLine(tournament.view, games > 0));
    const code = await Promise.race([stopped, tournament.nextGame()]);
    if (code === null) return;
    try {
      const room = await client.join(code, { signal });
      if (random && mustPlace(room.view)) await Promise.race([stopped, room.place({ random })]);
      await player.play(room);
      void room.leave();
    } catch (error) {
      // The game was lost in a failover, or is over already. Either way the server pairs again.
      const isGone = error instanceof BattleshipError && GONE.includes(error.code);
      if (!isGone) throw error;
    }
  }
}

/** An entrant who goes before the end is paused, so that no opponent waits for them. */
async function finish(tournament: Tournament, wayBack: string): Promise<void> {
  const { view } = tournament;
  if (view.phase === "ended") printLines(...standingsLines(view));
  if (view.phase === "ended" || view.you?.status === "removed") return;
  const hasLeft = await Promise.race([
    tournament.leave().then(
      () => true,
      () => false,
    ),
    sleep(LEAVE_MS, false, { ref: false }),
  ]);
  printLines(
    `${hasLeft ? "You have withdrawn" : "You may still be paired"}. To return: ${wayBack}`,
  );
}
