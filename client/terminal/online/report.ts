/** What is printed on entering a room, and after each change in it. */
import { isSlow } from "../../../shared/game/rules.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import { dueOf, mustPlace, seatsToPlace } from "../../../shared/summary/due.ts";
import { outcomeOf } from "../../../shared/summary/outcome.ts";
import { isFull, peekers, rematchAsker } from "../../../shared/summary/players.ts";
import { isWaitingForBoth } from "../../../shared/summary/remedies.ts";
import type { View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { plainText } from "../plain-text.ts";
import type { Links } from "./address.ts";
import { drawBoards, isDrawnUnasked } from "./boards.ts";
import { describeClock, missedTurnLines, secondsLeft, SLOW_RULE } from "./clock.ts";
import { hasReader, type Context } from "./context.ts";
import { describeTimeLeft } from "./duration.ts";
import { describeFreeSeat } from "./game-entry.ts";
import { latestShotLines } from "./latest-shots.ts";
import { resultLines } from "./results.ts";
import { chatLine, describeChanges, rematchOffer } from "./changes.ts";
import { placingHint } from "./placing.ts";
import { statisticsLines } from "./statistics.ts";
import { counted, describeRoom, describePeek, nameOf, describeVerdict } from "./wording.ts";

/** `notes` come after the boards, so that a small terminal still shows them. */
export function openingReport(context: Context, links: Links | null, notes: string[]): string[] {
  const { view } = context.room;
  const players = SEATS.flatMap((seat) => {
    const occupant = view.seats[seat];
    const note =
      seat === view.you ? " (you)" : occupant?.online || view.archived ? "" : " (offline)";
    return occupant ? [nameOf(view, seat) + note] : [];
  });
  const head = [
    describeRoom(view),
    `Players: ${players.join(", ")}. ${view.archived ? "This game is from the archive." : 'Type "help" for the commands.'}`,
    ...view.chat.map((line) => chatLine(view, line)),
  ];
  if (view.phase === "ended") return [...head, ...notes, ...endingReport(context)];
  const boards = isDrawnUnasked(view)
    ? drawBoards(context, view.phase === "placing" && view.you !== null ? "own" : "all")
    : ['This board is large, so it is drawn only by "view board" and "view ships".'];
  const clock =
    view.phase === "placing" ? describeClock(view.rules) : isSlow(view.rules) ? [SLOW_RULE] : [];
  const onward = [...linkLines(view, links), ...statusLines(context)];
  return [...head, ...peekLines(view), ...boards, ...notes, ...clock, ...onward];
}

export function changeReport(context: Context, before: View, links: Links | null): string[] {
  const { view } = context.room;
  const lines = describeChanges(before, view);
  if (view.phase === "ended") {
    return before.phase === "ended" ? lines : [...lines, ...endingReport(context)];
  }
  if (isFull(view) !== isFull(before)) lines.push(...linkLines(view, links));
  // Nobody has the turn while the shots of a salvo are landing.
  const isNewTurn =
    view.turn !== null && (before.turn === null || shotCount(view) !== shotCount(before));
  if (isNewTurn && isDrawnUnasked(view)) lines.push(...drawBoards(context, "all"));
  if (isNewTurn || isNewPlacingStep(before, view)) lines.push(...statusLines(context));
  return lines;
}

/** What goes below the boards, where it stays in view: the latest shots, warnings, and the turn. */
export function statusLines(context: Context): string[] {
  return [...latestLines(context), ...missedTurnLines(context.room.view), statusOf(context)];
}

function latestLines(context: Context): string[] {
  return hasReader(context) ? latestShotLines(context.room.view, context.width()) : [];
}

/** Whose move it is, and how long they have. */
function statusOf(context: Context): string {
  const seconds = secondsLeft(context.room);
  return `${headlineOf(context)}${seconds === null ? "" : ` ${describeTimeLeft(seconds)} left.`}`;
}

function headlineOf(context: Context): string {
  const { view } = context.room;
  if (mustPlace(view)) return placingHint(context);
  if (isWaitingForBoth(view)) return "The clock starts when both players are here.";
  const due = dueOf(view);
  switch (due.kind) {
    case "opponent":
      return describeFreeSeat(view);
    case "fleets":
      return `Waiting for ${due.seats.map((seat) => nameOf(view, seat)).join(" and ")} to place ships.`;
    case "first-turn":
    case "shots-landing":
      return "Shots are on their way.";
    case "turn": {
      const salvo = due.salvo === null ? "" : `: ${counted(due.salvo, "shot")}`;
      if (!due.isYours) return `${nameOf(view, due.seat)}'s turn${salvo}.`;
      return paint(["bold", "green"], `Your turn${salvo}.`);
    }
    case "nothing":
      return resultLines(view, context).join(" ");
  }
}

function endingReport(context: Context): string[] {
  const { view } = context.room;
  const result = resultLines(view, context).map((line) => paint("bold", line));
  const onward = awaitsRematch(context) && view.next === null ? [rematchHint(view)] : [];
  if (outcomeOf(view).result === "called-off") return [...result, ...onward];
  const boards = drawBoards(context, "all");
  return [
    ...boards,
    ...latestLines(context),
    ...statisticsLines(view),
    ...result,
    ...peekLines(view),
    describeVerdict(view),
    ...onward,
  ];
}

function peekLines(view: View): string[] {
  return peekers(view).map((seat) => describePeek(view, seat));
}

/** Whether the session outlasts the game. A script's never does, and a tournament has no rematch. */
export function awaitsRematch({ room, isScript }: Context): boolean {
  return !isScript && isFull(room.view) && !room.view.archived && !room.view.tournament;
}

function rematchHint(view: View): string {
  const asker = rematchAsker(view);
  if (asker !== null) return rematchOffer(view, asker);
  return view.you === null
    ? 'Staying in case of a rematch. Type "quit" to leave.'
    : 'Type "rematch" to play again, or "quit" to leave.';
}

/** A spectator's link holds the code, with which anyone could take a seat that is still free. */
export function linkLines(view: View, links: Links | null): string[] {
  if (!links) return [];
  if (!isFull(view) && view.challenge)
    return ['Your challenge is sent. Type "resign" to cancel it.'];
  if (!isFull(view)) return [`Invite a friend: ${plainText(links.invitation)}`];
  return view.watchable ? [`Link for spectators: ${plainText(links.spectators)}`] : [];
}

function isNewPlacingStep(before: View, view: View): boolean {
  if (view.phase !== "placing" || dueOf(view).kind === "first-turn") return false;
  if (isFull(before) && !isFull(view)) return true;
  if (view.deadline !== before.deadline) return true;
  if (seatsToPlace(view).length !== seatsToPlace(before).length) return true;
  // In a timed room, the event that starts the clock follows at once.
  return isFull(view) !== isFull(before) && view.rules.turnSeconds === null;
}

function shotCount({ seats }: View): number {
  return seats.reduce((sum, seat) => sum + (seat?.stats.fired ?? 0), 0);
}
