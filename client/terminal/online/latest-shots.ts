/** Each player's latest turn, which is marked on the boards and summed up below them. */
import { cellName } from "../../../shared/game/cell.ts";
import { opponentOf, SEATS } from "../../../shared/game/seat.ts";
import { shotsOf, type ResolvedShot } from "../../../shared/summary/shots.ts";
import type { Seat, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { plainText } from "../plain-text.ts";
import { shipTitle, subjectOf } from "./wording.ts";

const LEGEND = "Latest shots: * miss, @ hit";

/** One shot, or the whole of a salvo or a streak. Empty before the seat has fired. */
export function latestTurnOf(view: View, seat: Seat): ResolvedShot[] {
  const shots = view.seats[seat]?.shots ?? [];
  const last = shots.at(-1);
  if (!last) return [];
  if (view.rules.mode === "hunt") return shotsOf(view, seat, shots.length - 1);
  const before = view.seats[opponentOf(seat)]?.shots.findLast(({ seq }) => seq < last.seq);
  const first = shots.findIndex(({ seq }) => seq > (before?.seq ?? 0));
  return shotsOf(view, seat, first);
}

/** Both players' latest turns in the order of play, in lines of at most `width` where it can be. */
export function latestShotLines(view: View, width: number): string[] {
  const turns = SEATS.map((seat) => ({ seat, shots: latestTurnOf(view, seat) }))
    .filter(({ shots }) => shots.length > 0)
    .sort((a, b) => (a.shots[0]?.seq ?? 0) - (b.shots[0]?.seq ?? 0));
  const lines = turns.flatMap(({ seat, shots }) => {
    const who = `${subjectOf(view, seat)}${shots.at(-1)?.auto ? " (by the clock)" : ""}:`;
    const results = shots.map(
      (shot, index) => describeShot(view, shot) + (index < shots.length - 1 ? "," : "."),
    );
    return packed([who, ...results], width);
  });
  return lines.length > 0 ? [paint("dim", LEGEND), ...lines] : lines;
}

function describeShot({ rules }: View, shot: ResolvedShot): string {
  const ship = shot.ship ? ` (${shipTitle(shot.ship)})` : "";
  return plainText(`${cellName(shot, rules.size)} ${shot.result}${ship}`);
}

/** Breaks lines only between phrases, so that a cell stays with its result. */
function packed(phrases: string[], width: number): string[] {
  const lines: string[] = [];
  for (const phrase of phrases) {
    const last = lines.pop();
    if (last === undefined) lines.push(phrase);
    else if (last.length + 1 + phrase.length <= width) lines.push(`${last} ${phrase}`);
    else lines.push(last, `  ${phrase}`);
  }
  return lines;
}
