/** Offers a rematch and waits for it to be agreed, or withdraws the offer. */
import type { RematchOptions } from "../../shared/protocol/commands.ts";
import type { View } from "../../shared/protocol/view.ts";
import { abortable } from "./abortable.ts";
import { BattleshipError } from "./errors.ts";
import type { Abortable, Room } from "./room.ts";

/** The code of the next room; null if `signal` ended the wait before there was one. */
export async function awaitRematch(
  room: Room,
  { waitForBoth, signal }: RematchOptions & Abortable,
): Promise<string | null> {
  const until = (test: (view: View) => boolean): Promise<View> =>
    abortable(room.until(test), signal);
  try {
    const view = await until(({ phase }) => phase === "ended");
    // An archived room takes no offer, and its view never changes.
    if (view.archived) return view.next;
    if (view.you !== null && !hasOffered(view)) await room.rematch({ waitForBoth });
    await until(({ next }) => next !== null);
  } catch (error) {
    if (!signal?.aborted || error !== signal.reason) throw error;
    if (room.view.next === null && hasOffered(room.view)) await withdraw(room);
  }
  return room.view.next;
}

function hasOffered({ you, seats }: View): boolean {
  return you !== null && seats[you]?.wantsRematch === true;
}

async function withdraw(room: Room): Promise<void> {
  try {
    await room.rematch({ withdraw: true });
  } catch (error) {
    const wasAgreed = error instanceof BattleshipError && error.details?.cause === "rematch-agreed";
    if (!wasAgreed) throw error;
    await room.until(({ next }) => next !== null);
  }
}
