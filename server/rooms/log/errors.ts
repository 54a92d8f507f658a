/** Why a log cannot be read. These errors quote nothing of it, because it holds the fleets. */
import type { Refused } from "../../../shared/core/result.ts";

export class UnreadableLogError extends Error {}

/** The work queue has refused to load a long log. */
export class LoadRefusedError extends Error {
  readonly refused: Refused;

  constructor(refused: Refused) {
    super(refused.error.message);
    this.refused = refused;
  }
}

/** An entry is not JSON, or contradicts the entries before it. */
export class DamagedLogError extends UnreadableLogError {
  constructor() {
    super("The room's log is damaged.");
  }
}

/** An entry holds something that this node does not know. Only a newer node can serve the room. */
export class NewerFormatError extends UnreadableLogError {
  constructor() {
    super("The room's log is in a newer format.");
  }
}
