/** Why a log cannot be read. These errors quote nothing of it, because it holds the fleets. */

export class UnreadableLogError extends Error {}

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
