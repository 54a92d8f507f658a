/** How the SDK's parts have a connection send a command. */
import type { CommandName, ReplyOf } from "../../shared/protocol/commands.ts";

export interface SendOptions<Name extends CommandName> {
  /** The idempotency key, for repeating an earlier command. By default a new one. */
  id?: string;
  /** Awaited before each attempt. */
  prepare?: () => Promise<unknown>;
  /** Called as each attempt leaves, after which the command may have acted. */
  onSend?: () => void;
  /** Called before any later event is handled, which the returned promise cannot guarantee. */
  onAccept?: (reply: ReplyOf<Name>) => void;
  /** Stops further attempts, and fails the command with the signal's reason. */
  signal?: AbortSignal;
  /** Whether `rate-limited` is retried instead of thrown. */
  retryRateLimited?: boolean;
  /** Whether the command or its reply may take seconds on a slow link. */
  isLarge?: boolean;
}
