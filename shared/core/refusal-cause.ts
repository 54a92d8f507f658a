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
  | "not-a-duel";

/** `wrong-phase` and `not-your-turn`. */
type TimingCause =
  | "not-begun"
  | "not-ended"
  | "ended"
  | "aborted"
  | "placing-over"
  | "already-placed"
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
  | "rematch-agreed";

/** `bad-request` and `too-large`. */
type RequestCause =
  | "wrong-shot-count"
  | "empty-line"
  | "too-long"
  | "too-many-lines"
  | "too-many-rooms"
  | "too-many-unseats"
  | "too-many-withdrawals";

/** `rate-limited`: what there has been too much of. */
export type RateCause =
  | "connections"
  | "commands"
  | "requests"
  | "new-rooms"
  | "storage"
  | "wrong-codes"
  | "processor-time";

/** `unavailable`: only a newer node can serve the room, or a client's HTTP call got no answer. */
type AvailabilityCause = "newer-format" | "unreachable";

export type RefusalCause =
  | FleetCause
  | FileCause
  | RulesCause
  | TimingCause
  | PermissionCause
  | RequestCause
  | RateCause
  | AvailabilityCause;
