/** The refusals of a command that comes too early or too late. */
import { refuse, type Refused } from "../core/result.ts";

const MESSAGES = {
  "not-begun": "Firing has not begun yet.",
  "not-ended": "The game is not over yet.",
  "race-not-ended": "The race is not over yet.",
  ended: "The game is over.",
  aborted: "This game was called off.",
  "placing-over": "The time for placing is over.",
  "already-placed": "Your fleet is already placed.",
};

export function wrongPhase(cause: keyof typeof MESSAGES): Refused {
  return refuse("wrong-phase", MESSAGES[cause], { cause });
}
