/** The ways into a room: by a link, back into an unfinished game, or by opening one. */
import { hidesFleet } from "../../../shared/game/rules.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import { isFull } from "../../../shared/summary/players.ts";
import { BattleshipError } from "../../sdk/index.ts";
import type { Client, Placement, Room, View } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { lookUp } from "./address.ts";
import {
  ignoredFlagLines,
  placementOf,
  roomOptionsOf,
  rulesOf,
  usageError,
  type PlayFlags,
} from "./flags.ts";
import { describeState } from "./games.ts";
import { findOwnGame } from "./own-games.ts";
import { waitingForBoth } from "./with-client.ts";

export interface Entry {
  room: Room;
  greeting: string[];
  notes: string[];
  /** Set if the fleet file has been read already. It may be a pipe, which can be read only once. */
  placement?: Placement;
}

export const BAD_PRIVATE_LINK =
  "That private link holds no seat in this room. It may be mistyped or cut short.";

export async function acceptInvitation(
  client: Client,
  origin: string,
  code: string,
  flags: PlayFlags,
): Promise<Entry> {
  // Taking the seat may start a clock, so a bad file is better found first.
  const seen = flags.fleet === undefined ? null : await lookUp(origin).view(code);
  const willHide = seen?.ok && freeSeatHasFleet(seen.value);
  const placement = willHide ? await placementOf(flags, seen.value.rules) : undefined;
  const room = await client.join(code, { name: flags.name });
  const isAlone = room.view.phase === "placing" && !isFull(room.view) && !room.view.challenge;
  const greeting = isAlone ? ["This room is yours. To be the opponent, add --identity NAME."] : [];
  return { room, greeting, notes: ignoredFlagLines(flags, room.view), placement };
}

function freeSeatHasFleet({ seats, rules }: View): boolean {
  return SEATS.some((seat) => !seats[seat] && hidesFleet(rules, seat));
}

/** Looks before it joins, since with a wrong secret `join` would take the free seat. */
export async function openPrivateLink(
  client: Client,
  code: string,
  flags: PlayFlags,
): Promise<Entry> {
  const seen = await client.preview(code).catch((error: unknown) => {
    if (error instanceof BattleshipError && error.code === "no-spectators") return null;
    throw error;
  });
  if (!seen || seen.you === null) throw new Failure(BAD_PRIVATE_LINK);
  const room = await client.join(code);
  return { room, greeting: [], notes: ignoredFlagLines(flags, room.view) };
}

export async function resumeOrOpen(
  client: Client,
  latest: string | null,
  flags: PlayFlags,
): Promise<Entry> {
  const earlier = latest === null ? null : await findOwnGame(client, latest);
  if (earlier && isResumed(earlier, flags)) {
    const game =
      earlier.room === latest ? "your unfinished game" : "your rematch, which was accepted";
    const greeting = [`Resuming ${game}. To start another, add --new.`];
    const room = await client.join(earlier.room);
    return { room, greeting, notes: ignoredFlagLines(flags, room.view) };
  }
  const greeting = earlier ? [await describeLastGame(client, earlier)] : [];

  const [options, rules] = [{ ...roomOptionsOf(flags), name: flags.name }, rulesOf(flags)];
  if (flags.fleet !== undefined && !hidesFleet(rules, options.seat ?? 0)) {
    throw usageError("A hunter places no ships, so --fleet has no use in seat 1.");
  }
  const placement = await placementOf(flags, rules);
  // A script may hide a fleet and exit, so its room must not wait for it to be online.
  const room = await (process.stdin.isTTY
    ? waitingForBoth((option) => client.create({ ...options, ...option }))
    : client.create(options));
  const { seats, you } = room.view;
  const isNameIgnored = flags.name !== undefined && you !== null && seats[you]?.account;
  const notes = isNameIgnored ? ["Ignored in this game: --name."] : [];
  return { room, greeting, notes, placement };
}

/** With --opponent or --rated, only such a game is resumed. */
export function isResumed({ phase, seats, rated }: View, flags: PlayFlags): boolean {
  const { opponent } = flags;
  if (phase === "ended" || (flags.rated && !rated)) return false;
  return !opponent || seats.some((seat) => seat?.bot === opponent);
}

async function describeLastGame(client: Client, view: View): Promise<string> {
  const state =
    view.phase === "ended"
      ? await describeState(client, view)
      : "It is unfinished, and its link resumes it.";
  return `Your last game, ${view.room}: ${state}`;
}
