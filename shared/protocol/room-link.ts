/** A room's links: how they are written and read, and the origin under which to share them. */
import { readRoomCode } from "./room-code.ts";

export interface RoomPath {
  code: string;
  isForSpectators: boolean;
}

export interface RoomLink extends RoomPath {
  /** The secret of a private link, which may have been cut short. */
  secret: string | null;
}

/** The addresses that a server gives for itself at `/api/server`. */
export interface ServerAddresses {
  publicUrl: string | null;
  lanUrl: string | null;
}

export interface SharedOrigin {
  origin: string;
  /** Who can open a link to it. */
  reach: "anyone" | "same-network" | "this-computer";
}

/** A code, `/watch` or not, and the query and fragment. */
const LINK = /\/r\/([a-z\d]{4} [a-z\d]{4}\b|(?:[a-z\d-]|%20)+)(\/watch\b)?\/?([?#]\S*)?/gi;
const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export function roomPath(code: string): string {
  return `/r/${code}`;
}

export function watchPath(code: string): string {
  return `/r/${code}/watch`;
}

/** The private link. Browsers send no fragment to a server, so the secret stays out of its logs. */
export function seatPath(code: string, secret: string): string {
  return `${roomPath(code)}#seat=${secret}`;
}

/** The path and fragment that a link leads to. A spectator's carries no secret. */
export function pathOfLink({ code, isForSpectators, secret }: RoomLink): string {
  if (isForSpectators) return watchPath(code);
  return secret === null ? roomPath(code) : seatPath(code, secret);
}

/** Reads a URL's path, with no query or fragment; null if it is not a room's. */
export function readRoomPath(path: string): RoomPath | null {
  const [, typed = "", watch] = /^\/r\/([^/]+)(\/watch)?\/?$/.exec(path) ?? [];
  const code = readRoomCode(typed.replaceAll("%20", ""));
  return code === null ? null : { code, isForSpectators: watch !== undefined };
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

/** The secret in a link's fragment, which may have been cut short; null if it has none. */
export function secretInLink(link: string): string | null {
  return /#seat=([\w-]*)/.exec(link)?.[1] ?? null;
}

/** Whether an origin leads to a different machine on every computer that opens it. */
export function isLocalOrigin(origin: string): boolean {
  return THIS_COMPUTER.test(new URL(origin).hostname);
}

/** Where a friend can reach the server that we reach at `origin`. `server` is null if unknown. */
export function sharedOrigin(origin: string, server: ServerAddresses | null): SharedOrigin {
  const [publicOrigin, lanOrigin] = [originOf(server?.publicUrl), originOf(server?.lanUrl)];
  if (publicOrigin) return { origin: publicOrigin, reach: "anyone" };
  if (!isLocalOrigin(origin)) return { origin, reach: "anyone" };
  if (lanOrigin) return { origin: lanOrigin, reach: "same-network" };
  return { origin, reach: "this-computer" };
}

function originOf(url: string | null | undefined): string | null {
  // `URL.parse` would do, but Safari has it only from version 18.
  try {
    return url ? new URL(url).origin : null;
  } catch {
    return null;
  }
}
