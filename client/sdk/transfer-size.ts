/** Which messages may take seconds on a slow link, so that the heartbeat must not judge by them. */
import type { Placement } from "../../shared/protocol/commands.ts";
import type { View } from "../../shared/protocol/view.ts";

const LARGE_BYTES = 32 * 1024;
const BYTES_PER_SHOT = 60;
const BYTES_PER_CHAT_LINE = 350;

/** Whether a later view of this room may be large. Both boards may have filled up by then. */
export function hasLargeView({ rules, chat }: View): boolean {
  return 2 * rules.size ** 2 * BYTES_PER_SHOT + chat.length * BYTES_PER_CHAT_LINE > LARGE_BYTES;
}

/** A fleet travels three times: in the command, in its event and in the reply. */
export function isLargePlacement(placement: Placement): boolean {
  return 3 * JSON.stringify(placement).length > LARGE_BYTES;
}
