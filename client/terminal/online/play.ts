/** Gets a player into a room: by invitation, back into an unfinished game, or into a new one. */
import { checkFleet } from "../../../shared/game/fleet.ts";
import { hidesFleet, resolveRules } from "../../../shared/game/rules.ts";
import { SEATS } from "../../../shared/game/seat.ts";
import { roomPath } from "../../../shared/protocol/room-link.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import { isFull } from "../../../shared/summary/players.ts";
import { BattleshipError } from "../../sdk/index.ts";
import type { Client, Placement, Room, Rules, View } from "../../sdk/index.ts";
import { Failure, USAGE_STATUS } from "../failure.ts";
import { loadFleetFile } from "../fleet-file.ts";
import { linksOf, lookUp, readAddress, serverName, type Address } from "./address.ts";
import { describesRoom, roomOptionsOf, type PlayFlags } from "./flags.ts";
import { openIdentity } from "./identity.ts";
import { runSession, type SessionRoom } from "./session.ts";
import { withClient } from "./with-client.ts";
import { describeOutcome, REMATCH_GREETING } from "./wording.ts";

interface Entry {
  room: Room;
  greeting: string[];
  /** Set if the fleet file has been read already. It may be a pipe, which can be read only once. */
  placement?: Placement;
}

export async function play(url: string | undefined, flags: PlayFlags): Promise<void> {
  const address = readAddress(url);
  const { origin, code } = address;
  checkFlags(address, flags);
  const identity = await openIdentity(flags.identity, serverName(origin));

  async function enter(client: Client): Promise<Entry> {
    const entry = await (code === null
      ? resumeOrOpen(client, flags.new ? null : identity.latestRoom, flags)
      : acceptInvitation(client, origin, code, flags));
    const { room } = entry;
    if (room.view.phase !== "ended") await identity.remember(room.code);
    if (mustPlace(room.view)) {
      const placement = entry.placement ?? (await placementOf(flags, room.view.rules));
      if (placement) await room.place(placement);
    }
    return entry;
  }

  async function sessionRoomOf({ room, greeting }: Entry): Promise<SessionRoom> {
    const identityFlag = flags.identity === "default" ? "" : ` --identity ${flags.identity}`;
    const farewell = `Your seat is kept. To return: battleship play ${origin}${roomPath(room.code)}${identityFlag}`;
    return { room, links: await linksOf(origin, room.code), greeting, farewell };
  }

  async function enterRematch(client: Client, next: string): Promise<SessionRoom> {
    const room = await client.join(next);
    if (room.view.phase !== "ended") await identity.remember(room.code);
    // The fleet of --fleet is not placed again, since the opponent has now seen it.
    if (flags.random && mustPlace(room.view)) await room.place({ random: true });
    return sessionRoomOf({ room, greeting: [REMATCH_GREETING] });
  }

  await withClient({ origin, secret: identity.secret }, enter, async (client, entry) => {
    await runSession(client, await sessionRoomOf(entry), (next) => enterRematch(client, next));
  });
}

function checkFlags({ code, isForSpectators }: Address, flags: PlayFlags): void {
  if (isForSpectators) throw usageError('That link is for spectators. Use "battleship watch".');
  if (code !== null && (flags.new || describesRoom(flags))) {
    throw usageError("That room has its rules already. To open a new one, give only the server.");
  }
  rulesOf(flags);
}

function rulesOf(flags: PlayFlags): Rules {
  const rules = resolveRules(roomOptionsOf(flags).rules);
  if (!rules.ok) throw usageError(rules.error.message);
  return rules.value;
}

function usageError(message: string): Failure {
  return new Failure(message, { status: USAGE_STATUS });
}

async function acceptInvitation(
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
  const isAlone = room.view.phase === "placing" && !isFull(room.view);
  const greeting = isAlone ? ["This room is yours. To be the opponent, add --identity NAME."] : [];
  return { room, greeting, placement };
}

function freeSeatHasFleet({ seats, rules }: View): boolean {
  return SEATS.some((seat) => !seats[seat] && hidesFleet(rules, seat));
}

async function resumeOrOpen(
  client: Client,
  latest: string | null,
  flags: PlayFlags,
): Promise<Entry> {
  const earlier = latest === null ? null : await rejoin(client, latest);
  if (earlier && isResumed(earlier.view, flags)) {
    const greeting = ["Resuming your unfinished game. To start another, add --new."];
    return { room: earlier, greeting };
  }
  const greeting = earlier
    ? [`Your last game, ${earlier.code}: ${describeLastGame(earlier.view)}`]
    : [];
  await earlier?.leave();

  const [options, rules] = [roomOptionsOf(flags), rulesOf(flags)];
  if (flags.fleet !== undefined && !hidesFleet(rules, options.seat ?? 0)) {
    throw usageError("A hunter places no ships, so --fleet has no use in seat 1.");
  }
  const placement = await placementOf(flags, rules);
  return { room: await client.create({ ...options, name: flags.name }), greeting, placement };
}

/** With --opponent, only a game against that level of the computer is resumed. */
function isResumed({ phase, seats }: View, { opponent }: PlayFlags): boolean {
  return phase !== "ended" && (!opponent || seats.some((seat) => seat?.bot === opponent));
}

function describeLastGame(view: View): string {
  return view.phase === "ended"
    ? describeOutcome(view)
    : "It is unfinished, and its link resumes it.";
}

/** Null if the room has expired, or the seat belongs to a secret that the identity no longer has. */
async function rejoin(client: Client, code: string): Promise<Room | null> {
  try {
    return await client.join(code);
  } catch (error) {
    const gone = ["no-such-room", "room-full", "wrong-phase"];
    if (error instanceof BattleshipError && gone.includes(error.code)) return null;
    throw error;
  }
}

async function placementOf(flags: PlayFlags, rules: Rules): Promise<Placement | undefined> {
  if (flags.fleet === undefined) return flags.random ? { random: true } : undefined;
  const file = await loadFleetFile(flags.fleet, rules);
  const ships = file.ok ? checkFleet(file.value.ships, rules) : file;
  if (!ships.ok) throw new Failure(`${flags.fleet}: ${ships.error.message}`);
  return { ships: ships.value };
}
