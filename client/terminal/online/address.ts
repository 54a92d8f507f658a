/** Reads the address on the command line, and finds the one to give to a friend. */
import { networkInterfaces } from "node:os";
import { readRoomCode } from "../../../shared/protocol/room-code.ts";
import { roomPath, watchPath } from "../../../shared/protocol/room-link.ts";
import {
  isLocalOrigin,
  sharedOrigin,
  type SharedOrigin,
} from "../../../shared/protocol/shared-origin.ts";
import { readRoomLink } from "../../../shared/protocol/typed-link.ts";
import { httpApi, type HttpApi } from "../../sdk/http.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";

const LOCAL_SERVER = "http://localhost:3000";
// Not `isLocalOrigin`, which may grow: a player's secret is derived from what this matches.
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const LOOKUP_TIMEOUT_MS = 5000;

const REACH_NOTES: Record<SharedOrigin["reach"], string> = {
  anyone: "",
  "same-network": " (same network only)",
  "this-computer": " (this computer only)",
};

export interface Address {
  origin: string;
  code: string | null;
  isForSpectators: boolean;
  /** The secret of a private link. Empty if the link has a fragment that holds none. */
  secret: string | null;
}

/** A link may come with punctuation or words around it, as it was copied from a message. */
export function readAddress(typed = LOCAL_SERVER): Address {
  const plain = { isForSpectators: false, secret: null };
  const bareCode = readRoomCode(typed.replace(/[.,!]+$/, ""));
  if (bareCode) return { ...plain, origin: LOCAL_SERVER, code: bareCode };
  const link = /[a-z]+:\/\/\S+/i.exec(typed)?.[0] ?? `http://${typed}`;
  // Any word could be a host name, but one with no dot or port is more likely a mistyped code.
  const url = /[.:]|^localhost/.test(typed) ? URL.parse(link) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new Failure(`${typed} is not a link, a server or a room code.`, { status: USAGE_STATUS });
  }
  if (url.pathname === "/") return { ...plain, origin: url.origin, code: null };
  const room = url.pathname.startsWith("/r/") ? readRoomLink(typed) : null;
  if (!room) {
    const message = `${typed} is not a room's link, which ends in /r/ and a code of 8 characters.`;
    throw new Failure(message, { status: USAGE_STATUS });
  }
  // A private link that is damaged at its "#seat=" must not pass for an invitation.
  const isPrivate = url.hash !== "" || url.href.includes("seat=");
  return { origin: url.origin, ...room, secret: room.secret ?? (isPrivate ? "" : null) };
}

/** The command that enters a room. */
export function playCommand(origin: string, code: string, identity = "default"): string {
  return `battleship play ${origin}${roomPath(code)}${identityFlag(identity)}`;
}

export function tournamentCommand(origin: string, code: string, identity: string): string {
  return `battleship play ${origin}/t/${code}${identityFlag(identity)}`;
}

/** The command that lists a player's games on a server. */
export function gamesCommand(origin: string, identity: string): string {
  return `battleship games ${origin}${identityFlag(identity)}`;
}

export function loginCommand(origin: string, identity = "default"): string {
  return `battleship login ${origin}${identityFlag(identity)}`;
}

export function declineCommand(origin: string, code: string, identity: string): string {
  return `battleship decline ${origin}${roomPath(code)}${identityFlag(identity)}`;
}

function identityFlag(identity: string): string {
  return identity === "default" ? "" : ` --identity ${identity}`;
}

/** One name for a server, by whichever of this computer's addresses it is reached. */
export function serverName(origin: string): string {
  const url = new URL(origin);
  const own = Object.values(networkInterfaces()).flatMap((addresses = []) => addresses);
  if (LOOPBACK.test(url.hostname) || own.some(({ address }) => address === url.hostname)) {
    url.hostname = "localhost";
  }
  return url.origin;
}

/** The links of a room as others should get them, each with a note if not everyone can use it. */
export interface Links {
  invitation: string;
  spectators: string;
}

export async function linksOf(origin: string, code: string): Promise<Links> {
  const server = isLocalOrigin(origin) ? await lookUp(origin).serverInfo() : null;
  const shared = sharedOrigin(origin, server?.ok ? server.value : null);
  const link = (path: string): string => shared.origin + path + REACH_NOTES[shared.reach];
  return { invitation: link(roomPath(code)), spectators: link(watchPath(code)) };
}

/** The JSON routes, with a short time-out: a game can start without their answers. */
export function lookUp(origin: string): HttpApi {
  return httpApi(origin, { timeoutMs: LOOKUP_TIMEOUT_MS });
}
