/** What a refusal says when its code says it all. */
import type { ErrorCode } from "./result.ts";

export const DEFAULT_MESSAGES: Record<ErrorCode, string> = {
  "bad-request": "The command is malformed.",
  "no-secret": "Only a connection with a secret of 16 to 128 characters can play.",
  "no-such-room": "There is no room with that code. It may be mistyped, or have expired.",
  "room-full": "Both seats in this room are taken.",
  "not-seated": "You have no seat in this room.",
  "no-spectators": "This room does not allow spectators.",
  "wrong-phase": "That cannot be done at this point of the game.",
  "not-your-turn": "It is not your turn.",
  "off-board": "That cell is not on the board.",
  "already-fired": "You have already fired at that cell.",
  "bad-fleet": "That fleet is not legal.",
  "bad-file": "That file does not hold a fleet.",
  "bad-rules": "Those rules are not playable.",
  "not-allowed": "That is not allowed in this room.",
  "not-signed-in": "That needs an account. Sign in first.",
  banned: "You are banned from this server.",
  "wrong-password": "The name or the password is wrong.",
  "name-taken": "That name, or one that looks like it, is taken.",
  "not-found": "There is no such thing.",
  "too-large": "That is too large.",
  "rate-limited": "Too many requests. Wait a moment and try again.",
  unavailable: "The server cannot reach this game just now. Try again in a moment.",
};
