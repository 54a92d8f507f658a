/**
 * What has changed between two views, in words. Views are compared, not events followed, because
 * whatever happens while the connection is down arrives only as a view.
 */
import { cellName } from "../../../shared/game/cell.ts";
import { listLengths } from "../../../shared/game/fleet.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import { SHIP_TITLES } from "../../../shared/game/ship.ts";
import type { ChatLine } from "../../../shared/protocol/view.ts";
import { shotsOf, type ResolvedShot } from "../../../shared/summary/shots.ts";
import type { Seat, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { plainText } from "../plain-text.ts";
import { counted, describePeek, nameOf, subjectOf } from "./wording.ts";

export function describeChanges(before: View, view: View): string[] {
  const shotsAndChat = [
    ...SEATS.flatMap((seat) => shotsSince(before, view, seat)),
    ...view.chat.slice(before.chat.length).map((line) => ({ ...line, text: chatLine(view, line) })),
  ];
  const watching = `${counted(view.spectators, "spectator")} watching.`;
  return [
    ...SEATS.flatMap((seat) => describeSeatChanges(before, view, seat)),
    ...shotsAndChat.sort((a, b) => a.seq - b.seq).map(({ text }) => text),
    ...(view.spectators === before.spectators ? [] : [paint("dim", watching)]),
  ];
}

/** The mark at the start keeps a chat line from passing for a message of the game. */
export function chatLine(view: View, { seat, text }: ChatLine): string {
  return `${paint("magenta", `[chat] ${nameOf(view, seat)}:`)} ${plainText(text)}`;
}

export function rematchOffer(view: View, seat: Seat): string {
  const hint = view.you === null || view.you === seat ? "" : ' Type "rematch" to accept.';
  return `${subjectOf(view, seat)} asked for a rematch.${hint}`;
}

function describeSeatChanges(before: View, view: View, seat: Seat): string[] {
  const [was, is] = [before.seats[seat], view.seats[seat]];
  if (!is) return [];
  const who = subjectOf(view, seat);
  const lines = was ? [] : [`${who} joined.`];
  if (is.lengths && !was?.lengths) lines.push(`${who} placed ships of ${listLengths(is.lengths)}.`);
  if (is.peeked && !was?.peeked) lines.push(describePeek(view, seat));
  if (is.wantsRematch && !was?.wantsRematch && view.next === null) {
    lines.push(rematchOffer(view, seat));
  }
  if (was && was.online !== is.online && seat !== view.you) {
    lines.push(paint("dim", `${who} is ${is.online ? "online" : "offline"}.`));
  }
  return lines;
}

function shotsSince(before: View, view: View, seat: Seat): { seq: number; text: string }[] {
  return shotsOf(view, seat, before.seats[seat]?.shots.length).map((shot) => {
    const who = `${subjectOf(view, seat)}${shot.auto ? " ran out of time and" : ""}`;
    const where = plainText(cellName(shot, view.rules.size));
    return { seq: shot.seq, text: `${who} fired at ${where}: ${describeResult(shot)}` };
  });
}

function describeResult({ result, ship }: ResolvedShot): string {
  if (result === "miss") return "Miss!";
  if (!ship) return paint("yellow", "Hit!");
  const title = ship.name ? SHIP_TITLES[ship.name] : `length ${ship.length}`;
  return paint("red", plainText(`Hit! Sunk! (${title})`));
}
