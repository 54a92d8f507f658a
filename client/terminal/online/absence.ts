/** An opponent who has left: what the player can do about it, from when, and claiming the game. */
import { setTimeout as sleep } from "node:timers/promises";
import { opponentOf } from "../../../shared/game/seat.ts";
import { isAwaited } from "../../../shared/summary/due.ts";
import { claimOf, mayUnseat, type Claim } from "../../../shared/summary/remedies.ts";
import { BattleshipError, type Room, type View } from "../../sdk/index.ts";
import type { Context } from "./context.ts";
import { nameOf } from "./wording.ts";

const SCRIPT_CHECK_MS = 250;

const EFFECTS: Record<Claim["effect"], string> = {
  win: "to win",
  "no-winner": "to end the game with no winner",
  abort: "to call the game off",
};

/** Zero once the game can be claimed; null while it does not wait for an absent opponent. */
export function secondsToClaim(room: Room): number | null {
  const claim = claimOf(room.view);
  return claim && Math.max(0, Math.ceil((claim.at - room.now()) / 1000));
}

/** Empty unless the game waits for an absent opponent. */
export function absenceLines(room: Room): string[] {
  const { view } = room;
  const [claim, seconds] = [claimOf(view), secondsToClaim(room)];
  if (!claim || view.you === null) return [];
  const when = seconds === 0 ? "Type" : `In ${seconds} s you can type`;
  const away = `${nameOf(view, opponentOf(view.you))} is away.`;
  const unseat = mayUnseat(view) ? ['Or type "unseat" now, to invite someone else.'] : [];
  return [`${away} ${when} "claim" ${EFFECTS[claim.effect]}.`, ...unseat];
}

/** A script's claim waits until it is allowed, and is dropped if the script's turn comes first. */
export async function claim({ room, isScript }: Pick<Context, "room" | "isScript">): Promise<void> {
  if (!isScript) return room.claim();
  const isNeedless = (view: View): boolean => view.phase === "ended" || isAwaited(view);
  for (;;) {
    const view = await room.until((each) => isNeedless(each) || claimOf(each) !== null);
    if (isNeedless(view)) return;
    if (secondsToClaim(room) === 0) await room.claim().catch(ignoreIfPremature);
    await sleep(SCRIPT_CHECK_MS, undefined, { ref: false });
  }
}

function ignoreIfPremature(error: unknown): void {
  const cause = error instanceof BattleshipError ? error.details?.cause : undefined;
  if (cause !== "too-early" && cause !== "nothing-to-claim") throw error;
}
