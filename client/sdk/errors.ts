/** How the SDK fails. */
import type { ErrorCode, RefusalDetails } from "../../shared/core/result.ts";

/**
 * The server refused a command, which then changed nothing. With the code `closed` the client or
 * room was closed before the answer came, and with `timeout` the client gave up on the server: then
 * the command may have acted. Later servers may add codes.
 */
export class BattleshipError extends Error {
  override readonly name = "BattleshipError";
  readonly code: ErrorCode | "closed" | "timeout";
  readonly details: RefusalDetails | undefined;

  constructor(error: { code: BattleshipError["code"]; message: string; details?: RefusalDetails }) {
    super(error.message);
    this.code = error.code;
    this.details = error.details;
  }
}

export function closedError(): BattleshipError {
  return new BattleshipError({ code: "closed", message: "The connection was closed." });
}

export function timeoutError(waitedMs: number): BattleshipError {
  const message = `The server has not answered for ${waitedMs / 1000} s.`;
  return new BattleshipError({ code: "timeout", message });
}
