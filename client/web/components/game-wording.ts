/** What is happening in a game, in words for its viewer. */
import type { Cell } from "../../../shared/game/cell.ts";
import { SEATS, type Seat } from "../../../shared/game/seat.ts";
import { SHIP_TITLES, type SunkShip } from "../../../shared/game/ship.ts";
import { isShotEvent, type RoomEvent } from "../../../shared/protocol/events.ts";
import type { Shot, Stats, View } from "../../../shared/protocol/view.ts";
import { counted, nameOf } from "../i18n/wording.ts";
import { isMyTurn, mustPlace } from "../state/turn.ts";

/** Our words and the players' own, kept apart so that theirs cannot reorder ours. */
export type Phrase = (string | { quoted: string })[];

type NameCell = (cell: Cell, size: number) => string;

export function plainly(phrase: Phrase): string {
  return phrase.map((part) => (typeof part === "string" ? part : part.quoted)).join("");
}

export function headlineOf(view: View): Phrase {
  const { turn, seats } = view;
  if (turn !== null) return isMyTurn(view) ? ["Your turn"] : [named(view, turn), "'s turn"];
  if (view.phase === "firing") return ["Shots are landing"];
  if (seats.includes(null)) return ["Waiting for an opponent"];
  const [first, second] = SEATS.filter((seat) => mustPlace(view, seat));
  if (first === undefined) return ["Firing is about to begin"];
  const other = second === undefined ? [] : [" and ", named(view, second)];
  return ["Waiting for ", named(view, first), ...other, " to place ships"];
}

/** The latest shot, or under salvo turns the whole of the latest salvo. Empty before the first. */
export function latestShotsOf(view: View, nameCell: NameCell): Phrase {
  const lastSeq = (seat: Seat): number => view.seats[seat]?.shots.at(-1)?.seq ?? 0;
  const [seat, other] = lastSeq(0) > lastSeq(1) ? ([0, 1] as const) : ([1, 0] as const);
  const since = view.rules.turnRule === "salvo" ? lastSeq(other) : lastSeq(seat) - 1;
  const { shots = [], sunk = [] } = view.seats[seat] ?? {};
  const latest = shots.filter((shot) => shot.seq > since);
  const sinkings = shots.filter((shot) => shot.result === "sunk");
  const outcomes = latest.map((shot) => {
    const outcome = outcomeOf(shot.result, sunk[sinkings.indexOf(shot)]);
    return `${nameCell(shot, view.rules.size)}: ${outcome}`;
  });
  return latest[0] ? firedAt(view, seat, latest[0].auto, outcomes.join("; ")) : [];
}

/** What a screen reader is told of an event, given the view after it. Empty if nothing. */
export function announcementOf(event: RoomEvent, view: View, nameCell: NameCell): Phrase {
  if (isShotEvent(event)) {
    const outcome = outcomeOf(event.type, event.type === "sunk" ? event.ship : undefined);
    const text = `${nameCell(event, view.rules.size)}: ${outcome}`;
    return [...firedAt(view, event.seat, event.auto, text), ...promptOf(view)];
  }
  if (event.type === "turn") return event.turn === null ? [] : standingOf(view);
  if (event.type === "ended") return standingOf(view);
  if (event.seat === view.you) return [];
  if (event.type === "joined") return [named(view, event.seat), " has joined."];
  if (event.type === "placed") return [named(view, event.seat), " is ready."];
  if (event.type === "peeked") return [named(view, event.seat), " has seen the ships."];
  if (event.type === "chat") return [named(view, event.seat), " says: ", { quoted: event.text }];
  return [];
}

/** Where the game stands, without how it got there. */
export function standingOf(view: View): Phrase {
  const { phase, winner, you } = view;
  if (phase !== "ended") return isMyTurn(view) ? promptOf(view) : [...headlineOf(view), "."];
  if (winner === null) return ["The game is off."];
  return winner === you ? ["Game over: you win."] : ["Game over: ", named(view, winner), " wins."];
}

export function fleetTitle(view: View, owner: Seat): string {
  return plainly(fleetPhrase(view, owner));
}

export function fleetPhrase(view: View, owner: Seat): Phrase {
  if (owner === view.you) return ["Your fleet"];
  return view.seats[owner] ? [named(view, owner), "'s fleet"] : ["Opponent's fleet"];
}

export function hitRatio({ hits, fired }: Stats): string {
  return fired === 0 ? "–" : `${Math.round((100 * hits) / fired)}%`;
}

function promptOf(view: View): Phrase {
  if (!isMyTurn(view)) return [];
  const isSalvo = view.rules.turnRule === "salvo";
  return [isSalvo ? ` Your turn, with ${counted(view.shotsDue, "shot")}.` : " Your turn."];
}

function firedAt(view: View, seat: Seat, auto: boolean, outcomes: string): Phrase {
  const isMine = seat === view.you;
  if (!auto) return [isMine ? "You" : named(view, seat), ` fired at ${outcomes}.`];
  return ["The clock fired for ", isMine ? "you" : named(view, seat), ` at ${outcomes}.`];
}

function outcomeOf(result: Shot["result"], ship: SunkShip | undefined): string {
  if (!ship) return result;
  return ship.name ? `sunk the ${SHIP_TITLES[ship.name]}` : `sunk a ship of ${ship.length}`;
}

function named(view: View, seat: Seat): Phrase[number] {
  return { quoted: nameOf(view, seat) };
}
