/** Notices when a failover takes back the end of a game whose fleets the players have seen. */
import { fleetsAreRevealed, type RoomState } from "../../shared/room/state.ts";
import type { Ledger } from "./log/room-log.ts";

/** An entry that is still in the log after this long is taken to have reached the replicas. */
const REPLICATION_MS = 2000;
/** Longer than a failover takes. */
const LONGEST_GUARD_MS = 120_000;
const JUST_LEFT_MS = 3000;

export class RevealGuard {
  #sawReveal = false;

  see(state: RoomState | null): void {
    this.#sawReveal ||= state !== null && fleetsAreRevealed(state);
  }

  isUndoneIn(state: RoomState): boolean {
    return this.#sawReveal && state.phase !== "ended";
  }

  /** Only a node that saw a reveal can tell that it was undone, so it stays to see it hold. */
  keepsRoom(ledger: Ledger | null, times: { usedAt: number; sawEndAt: number }): boolean {
    if (!ledger || !this.#sawReveal || Date.now() - times.usedAt > LONGEST_GUARD_MS) return false;
    // A clock that ended the game in an empty room showed the fleets to nobody.
    if (times.usedAt < ledger.at - JUST_LEFT_MS) return false;
    return this.isUndoneIn(ledger.state) || times.sawEndAt - ledger.at < REPLICATION_MS;
  }
}
