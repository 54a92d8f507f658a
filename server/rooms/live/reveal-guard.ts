/** Notices when a failover takes back the end of a game whose fleets the players have seen. */
import { fleetsAreRevealed, type RoomState } from "../../../shared/room/state.ts";
import { REPLICATION_MS } from "../../store/store.ts";
import type { RoomLog } from "../log/room-log.ts";

/** Longer than a failover takes. */
const MAX_GUARD_MS = 120_000;
/** Somebody who used the room this shortly before its end may have seen the end. */
const RECENT_USE_MS = 3000;

export class RevealGuard {
  #sawReveal = false;

  observe(state: RoomState | null): void {
    this.#sawReveal ||= state !== null && fleetsAreRevealed(state);
  }

  isUndoneIn(state: RoomState): boolean {
    return this.#sawReveal && state.phase !== "ended";
  }

  /**
   * Only a node that saw a reveal can tell that it was undone, so it keeps the room until it has
   * found the ending still in the log a while later. `seenAt` is when it last saw the log's end.
   */
  keepsRoom(
    log: RoomLog | null,
    { now, usedAt, seenAt }: { now: number; usedAt: number; seenAt: number },
  ): boolean {
    if (!log || !this.#sawReveal || now - usedAt > MAX_GUARD_MS) return false;
    // A clock that ended the game in an empty room showed the fleets to nobody.
    if (usedAt < log.at - RECENT_USE_MS) return false;
    return this.isUndoneIn(log.state) || seenAt - log.at < REPLICATION_MS;
  }
}
