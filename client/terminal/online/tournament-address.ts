/** Tells whether the command line of `play` names a tournament. */
import { readRoomCode } from "../../../shared/protocol/room-code.ts";
import { requestJson } from "../../sdk/http.ts";
import { lookUp, readAddress } from "./address.ts";
import { usageError } from "./flags.ts";

export interface TournamentAddress {
  origin: string;
  code: string;
}

const LINK = /^(.*?[^/])\/t\/([a-z\d-]*)/i;

/** `typed` is the argument, and `flag` the value of `--tournament`. Null for a room or a server. */
export async function findTournament(
  typed: string | undefined,
  flag: string | undefined,
): Promise<TournamentAddress | null> {
  if (flag !== undefined) {
    const server = readAddress(typed);
    if (server.code !== null) throw usageError("With --tournament, give only the server.");
    return readLink(flag) ?? { origin: server.origin, code: readCode(flag) };
  }
  if (typed === undefined || typed.includes("/r/")) return null;
  const link = readLink(typed);
  if (link) return link;
  // A bare code is a room's unless only a tournament has it.
  const { origin, code } = readAddress(typed);
  if (code === null) return null;
  const room = await lookUp(origin).view(code);
  if (room.ok || room.error.code !== "no-such-room") return null;
  return (await requestJson(`${origin}/api/tournaments/${code}`, {})).ok ? { origin, code } : null;
}

function readLink(typed: string): TournamentAddress | null {
  const [, server, code = ""] = LINK.exec(typed) ?? [];
  return server === undefined ? null : { origin: readAddress(server).origin, code: readCode(code) };
}

function readCode(typed: string): string {
  const code = readRoomCode(typed);
  if (code === null)
    throw usageError(`"${typed}" is not a tournament's code, which has 8 characters.`);
  return code;
}
