/** On whose behalf an operation runs. A socket, a route or a background job can each make one. */
import { UNLIMITED, type RateLimiter } from "../limits/rate-limiter.ts";
import type { Follower } from "./live/followers.ts";
import { commandKey } from "./log/digests.ts";

export interface Principal {
  /** The opaque id that its seats hold. Null for somebody who can only watch. */
  player: string | null;
  /** Set if `player` is an account, which plays under this name whatever it types. */
  accountName?: string;
  limiter: RateLimiter;
  /** A load test's rooms expire in minutes, and it has quick-match queues of its own. */
  isLoadTest: boolean;
  /** The connection that follows the rooms which it creates, joins and watches, if it has one. */
  connection: Follower | null;
}

/** A principal that can hold a seat. */
export interface Player extends Principal {
  player: string;
}

/** For what a moderator or the shell reads and does. It has no seat, and no limits. */
export const OPERATOR: Principal = {
  player: null,
  limiter: UNLIMITED,
  isLoadTest: false,
  connection: null,
};

export function isPlayer(principal: Principal): principal is Player {
  return principal.player !== null;
}

/** Null for a command without an `id`, which acts each time that it is sent. */
export function idempotencyKey({ player }: Player, command: string, id?: string): string | null {
  return id === undefined ? null : commandKey(player, command, id);
}
