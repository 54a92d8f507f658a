/** How the SDK fails. */
import type { ErrorCode, RefusalDetails } from "../../shared/core/result.ts";

/**
 * The server refused a command, which then changed nothing; or, with the code `closed`, the client
 * or room was closed before the answer came. Later servers may add codes.
 */
export class BattleshipError extends Error {
  override readonly name = "BattleshipError";
  readonly code: ErrorCode | "closed";
  readonly details: RefusalDetails | undefined;

  constructor(error: { code: ErrorCode | "closed"; message: string; details?: RefusalDetails }) {
    super(error.message);
    this.code = error.code;
    this.details = error.details;
  }
}

export function closedError(): BattleshipError {
  return new BattleshipError({ code: "closed", message: "The connection was closed." });
}
