/**
 * What has changed between two views, in words. Views are compared, not events followed, because
 * whatever happens while the connection is down arrives only as a view.
 */
import { cellName } from "../../../shared/game/cell.ts";
import { listLengths } from "../../../shared/game/list-lengths.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import type { ChatLine } from "../../../shared/protocol/view.ts";
import { shotsOf, type ResolvedShot } from "../../../shared/summary/shots.ts";
import type { Seat, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { plainText } from "../plain-text.ts";
import { counted, describePeek, nameOf, shipTitle, subjectOf } from "./wording.ts";

export function describeChanges(before: View, view: View): string[] {
  // By number, since unseating a guest removes their lines.
  const lastLine = before.chat.at(-1)?.seq ?? 0;
  const newChat = view.chat.filter(({ seq }) => seq > lastLine);
  const shotsAndChat = [
    ...SEATS.flatMap((seat) => shotsSince(before, view, seat)),
    ...newChat.map((line) => ({ ...line, text: chatLine(view, line) })),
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
  const offer = `${subjectOf(view, seat)} asked for a rematch`;
  if (seat === view.you) return `${offer}. Type "withdraw" to take that back.`;
  const isHere = view.seats[seat]?.online;
  const wait = isHere ? "" : ", and wait for them";
  const hint = view.you === null ? "" : ` Type "rematch" to accept${wait}.`;
  return `${offer}${isHere ? "" : ", but has left"}.${hint}`;
}

function describeSeatChanges(before: View, view: View, seat: Seat): string[] {
  const [was, is] = [before.seats[seat], view.seats[seat]];
  if (!is) return was ? [`${subjectOf(before, seat)} lost the seat, which is free again.`] : [];
  const who = subjectOf(view, seat);
  const lines = was ? [] : [`${who} joined.`];
  if (was && !was.account && is.account)
    lines.push(`${nameOf(before, seat)} is now ${nameOf(view, seat)}.`);
  if (was?.account && !is.account) lines.push(`Player ${seat + 1} has erased their account.`);
  if (is.lengths && !was?.lengths) lines.push(`${who} placed ships of ${listLengths(is.lengths)}.`);
  if (is.peeked && !was?.peeked) lines.push(describePeek(view, seat));
  const hasMoved = was && was.online !== is.online && seat !== view.you;
  if (hasMoved) lines.push(paint("dim", `${who} is ${is.online ? "online" : "offline"}.`));
  if (is.wantsRematch && (!was?.wantsRematch || hasMoved) && view.next === null) {
    lines.push(rematchOffer(view, seat));
  }
  if (was?.wantsRematch && !is.wantsRematch) lines.push(`${who} took back the offer of a rematch.`);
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
  return paint("red", `Hit! Sunk! (${shipTitle(ship)})`);
}
