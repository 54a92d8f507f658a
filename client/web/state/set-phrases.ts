/** Chat between strangers, in which only set phrases are shown until both players want more. */
import type { Seat } from "../../../shared/game/seat.ts";
import { SET_PHRASES, type SetPhrase } from "../../../shared/protocol/safety.ts";
import type { ChatLine, View } from "../../sdk/index.ts";

/** The rooms whose players this tab has seen agree. Their rematch need not ask again. */
const freeRooms = new Set<string | null>();

export function phraseOf(text: string): SetPhrase | undefined {
  return (Object.keys(SET_PHRASES) as SetPhrase[]).find((id) => SET_PHRASES[id] === text);
}

/** Any other client can send free text, which says as much as asking does. */
export function wantsFreeChat({ chat }: View, seat: Seat): boolean {
  return chat.some(
    (line) => line.seat === seat && (phraseOf(line.text) ?? "chatFreely") === "chatFreely",
  );
}

/** Strangers meet only in listed rooms. */
export function isChatFree(view: View): boolean {
  if (!view.listed || view.challenge || view.seats.some((seat) => seat?.bot)) return true;
  const isFree = freeRooms.has(view.previous) || (wantsFreeChat(view, 0) && wantsFreeChat(view, 1));
  if (isFree) freeRooms.add(view.room);
  return isFree;
}

/** The line of a player whom the viewer has blocked arrives empty. */
export function isLineShown(view: View, { seat, text }: Pick<ChatLine, "seat" | "text">): boolean {
  return text !== "" && (seat === view.you || phraseOf(text) !== undefined || isChatFree(view));
}
