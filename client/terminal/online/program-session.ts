/** What is printed around a program's games: one game in full, or a line for each of many. */
import { opponentOf } from "../../../shared/game/seat.ts";
import { isFull } from "../../../shared/summary/players.ts";
import type { Client, Room } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { plainText } from "../plain-text.ts";
import { PROGRAM_LIMITS } from "../programs/limits.ts";
import { describeChanges } from "./changes.ts";
import { playGameByProgram, type ProgramFlags } from "./program-game.ts";
import { ratingLines } from "./ratings.ts";
import { linkLines } from "./report.ts";
import type { SessionRoom } from "./session.ts";
import { printLines, untilStopped } from "./unattended.ts";
import { counted, describeOutcome, describeRoom, describeVerdict, nameOf } from "./wording.ts";

export async function runProgramSession(
  client: Client,
  session: SessionRoom,
  flags: ProgramFlags,
): Promise<void> {
  const { room, api, links, greeting, notes } = session;
  const linksNow = (): string[] =>
    // The usual line tells a person what to type.
    room.view.challenge && !isFull(room.view)
      ? ["Your challenge is sent."]
      : linkLines(room.view, links);
  printLines(...greeting, describeRoom(room.view), ...opponentLines(room), ...notes, ...linksNow());
  let before = room.view;
  room.onView((view) => {
    printLines(...describeChanges(before, view));
    if (isFull(view) !== isFull(before)) printLines(...linksNow());
    before = view;
  });
  await untilStopped(client, { isScript: true }, async ({ signal }) => {
    const cause = await playGameByProgram(room, flags, signal);
    const { view } = room;
    if (view.phase === "ended") {
      printLines(describeOutcome(view), describeVerdict(view));
      printLines(...(await ratingLines(api, view, signal)));
    }
    printLines(...(await session.onLeave()));
    if (cause !== null) throw new Failure(`The program forfeits. ${cause}`);
  });
}

function opponentLines({ view }: Room): string[] {
  const { you } = view;
  return you !== null && isFull(view) ? [`Playing ${nameOf(view, opponentOf(you))}.`] : [];
}

/**
 * Gives the function that plays each game of a series. A forfeit makes the exit status 1, and too
 * many in a row throw a `Failure`.
 */
export function programSeries(
  flags: ProgramFlags,
): (room: Room, signal: AbortSignal) => Promise<void> {
  let forfeitsInARow = 0;
  return async (room, signal) => {
    const labelled = (line: string): string => `${plainText(room.code)}: ${line}`;
    printLines(...opponentLines(room).map(labelled));
    const cause = await playGameByProgram(room, flags, signal);
    const { view } = room;
    const fired = view.you === null ? 0 : (view.seats[view.you]?.stats.fired ?? 0);
    const shots = fired > 0 ? ` You fired ${counted(fired, "shot")}.` : "";
    if (view.phase === "ended") printLines(labelled(describeOutcome(view) + shots));
    forfeitsInARow = cause === null ? 0 : forfeitsInARow + 1;
    if (cause === null) return;
    process.stderr.write(`${labelled(`The program forfeits. ${cause}`)}\n`);
    process.exitCode = 1;
    if (forfeitsInARow >= PROGRAM_LIMITS.forfeitsInARow) {
      throw new Failure(`The program has forfeited ${forfeitsInARow} games in a row, and stops.`);
    }
  };
}
