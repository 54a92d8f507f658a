/** Finds a room in what a person has typed or pasted. */
import { readRoomCode } from "./room-code.ts";
import { roomPath, seatPath, secretInLink, watchPath, type RoomPath } from "./room-link.ts";

export interface RoomLink extends RoomPath {
  /** The secret of a private link, which may have been cut short. */
  secret: string | null;
}

/** A code, `/watch` or not, and the query and fragment. */
const LINK = /\/r\/([a-z\d]{4} [a-z\d]{4}\b|(?:[a-z\d-]|%20)+)(\/watch\b)?\/?([?#]\S*)?/gi;

/** The path and fragment that a link leads to. A spectator's carries no secret. */
export function pathOfLink({ code, isForSpectators, secret }: RoomLink): string {
  if (isForSpectators) return watchPath(code);
  return secret === null ? roomPath(code) : seatPath(code, secret);
}

/**
 * Reads a typed code or a pasted link, whichever server it names, also amid punctuation and other
 * words. Null if the text names no room, or several.
 */
export function readRoomLink(entry: string): RoomLink | null {
  const links = [...entry.matchAll(LINK)].flatMap(([, typed = "", watch, rest = ""]) => {
    const code = readRoomCode(typed.replaceAll("%20", ""));
    return code === null
      ? []
      : { code, isForSpectators: watch !== undefined, secret: secretInLink(rest) };
  });
  const found = entry.includes("/r/")
    ? links
    : codesIn(entry).map((code) => ({ code, isForSpectators: false, secret: secretInLink(entry) }));
  const [first = null] = found;
  return found.every(({ code }) => code === first?.code) ? first : null;
}

/**
 * Many words would pass for a code ("whatever", "next week"). Amid other words, a code must
 * therefore be in capitals, or have both a letter and a digit and no space.
 */
function codesIn(text: string): string[] {
  const words = text.replace(/#seat=[\w-]*/, "").match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu) ?? [];
  const whole = readRoomCode(words.join(""));
  if (whole !== null) return [whole];
  const isInCapitals = (word: string): boolean => word === word.toUpperCase();
  const candidates = words.flatMap((word, index) => {
    const pair = word + (words[index + 1] ?? "");
    if (word.length === 4) return isInCapitals(pair) ? pair : [];
    return isInCapitals(word) || (/\d/.test(word) && /[a-z]/.test(word)) ? word : [];
  });
  return candidates.flatMap((candidate) => readRoomCode(candidate) ?? []);
}
