/**
 * The values of a refusal's `details.cause`. With the code and the other details, a cause is all
 * that a client needs to word the refusal in its own language.
 */

/** `bad-fleet`, and `bad-file` for a file whose ships are at fault. */
type FleetCause =
  | "no-ships"
  | "too-many-ships"
  | "wrong-lengths"
  | "bad-length"
  | "off-board"
  | "overlap"
  | "touching"
  | "no-fit";

/** `bad-file` or `too-large`. `details.problem` says more. */
type FileCause =
  | "too-large"
  | "unreadable"
  | "binary"
  | "unknown-format"
  | "malformed"
  | "ambiguous"
  | "no-count"
  | "bad-count"
  | "bad-direction"
  | "bad-name";

/** `bad-rules`, which also uses `bad-length`, and `no-fit` when the computer cannot hide a fleet. */
type RulesCause =
  | "unknown-choice"
  | "bad-size"
  | "salvo-needs-duel"
  | "bad-turn-seconds"
  | "any-fleet-needs-hunt"
  | "bad-ship-count"
  | "fleet-too-large"
  | "not-a-duel"
  | "rated-needs-preset"
  | "wrong-mode"
  | "too-large-for-tournament"
  | "computer-not-rated";

/** `wrong-phase` and `not-your-turn`. */
type TimingCause =
  | "not-begun"
  | "not-ended"
  | "ended"
  | "aborted"
  | "placing-over"
  | "already-placed"
  | "race-not-ended"
  | "tournament-ended"
  | "tournament-started"
  | "tournament-not-ended"
  | "entry-closed"
  | "too-few-entrants"
  | "no-fleet"
  | "stale-view";

/** `not-allowed`. */
type PermissionCause =
  | "hunter-places-nothing"
  | "cannot-peek"
  | "no-opponent"
  | "chat-off"
  | "nothing-to-claim"
  | "too-early"
  | "not-host"
  | "no-guest"
  | "guest-has-played"
  | "unseated"
  | "rematch-agreed"
  | "no-database"
  | "slow-game"
  | "seat-kept"
  | "accepted"
  | "own-opponent"
  | "signed-up"
  | "room-chat-off"
  | "tournament-game"
  | "not-hosting"
  | "wrong-host-key"
  | "not-a-race"
  | "removed"
  | "room-closed"
  | "tournament-closed"
  | "muted"
  | "abandoned-games"
  | "lobby-off"
  | "not-moderator"
  | "is-moderator"
  | "yourself"
  | "foreign-origin"
  | "needs-https"
  | "unknown-push-service";

/** `not-found`. */
type LookupCause = "no-such-player" | "no-such-tournament" | "not-archived" | "unknown-address";

/** `banned`, where it is not the player who is. */
type BanCause = "address";

/** `wrong-password`, where it was no password that was wrong. */
type ProofCause = "wrong-recovery-code" | "wrong-passkey";

/** `bad-request` and `too-large`. */
type RequestCause =
  | "wrong-shot-count"
  | "empty-line"
  | "too-long"
  | "too-many-lines"
  | "too-many-rooms"
  | "too-many-unseats"
  | "too-many-tokens"
  | "too-many-entrants"
  | "too-many-tournaments"
  | "too-many-passkeys"
  | "too-many-follows"
  | "too-many-challenges"
  | "too-many-blocks"
  | "bad-name"
  | "obscene"
  | "short-password"
  | "password-is-name"
  | "too-many-withdrawals";

/** `rate-limited`: what there has been too much of. */
export type RateCause =
  | "connections"
  | "commands"
  | "requests"
  | "new-rooms"
  | "new-tournaments"
  | "storage"
  | "wrong-codes"
  | "processor-time";

/** `rate-limited`, from the account routes. */
export type AccountRateCause =
  "sign-ups" | "wrong-passwords" | "password-queue" | "exports" | "reports";

/** `unavailable`: only a newer node can serve the room, the node is full of work, or a client's HTTP call got no answer. */
type AvailabilityCause = "newer-format" | "overloaded" | "unreachable";

export type RefusalCause =
  | FleetCause
  | FileCause
  | RulesCause
  | TimingCause
  | PermissionCause
  | LookupCause
  | BanCause
  | ProofCause
  | RequestCause
  | RateCause
  | AccountRateCause
  | AvailabilityCause;
