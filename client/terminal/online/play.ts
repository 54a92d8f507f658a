/** `play`: gets a player into a room, runs the session, and keeps track of their games. */
import { mustPlace } from "../../../shared/summary/due.ts";
import { rematchAsker } from "../../../shared/summary/players.ts";
import type { Client, Room } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { gamesCommand, linksOf, playCommand, readAddress, serverName } from "./address.ts";
import {
  acceptInvitation,
  BAD_PRIVATE_LINK,
  openPrivateLink,
  resumeOrOpen,
  type Entry,
} from "./entry.ts";
import { checkFlags, placementOf, rulesOf, type PlayFlags } from "./flags.ts";
import { openIdentity, type Identity } from "./identity.ts";
import { isWorthRemembering } from "./own-games.ts";
import { findOpponent } from "./quick-match.ts";
import { runSession, type SessionRoom } from "./session.ts";
import { withClient } from "./with-client.ts";
import { REMATCH_GREETING } from "./wording.ts";

/** Who plays, where, and how they asked to. */
interface Player {
  origin: string;
  flags: PlayFlags;
  /** Null for the seat of a private link, whose secret is not stored. */
  identity: Identity | null;
}

export async function play(url: string | undefined, flags: PlayFlags): Promise<void> {
  const address = readAddress(url);
  const { origin, code, secret } = address;
  checkFlags(address, flags);
  if (secret === "") throw new Failure(BAD_PRIVATE_LINK);
  const identity = secret === null ? await openIdentity(flags.identity, serverName(origin)) : null;
  const player = { origin, flags, identity };
  const server = { origin, secret: secret ?? identity?.secret };

  if (flags.quick) {
    const placement = await placementOf(flags, rulesOf(flags));
    await withClient(server, untilConnected, async (client) => {
      const room = await findOpponent(client, flags);
      if (!room) return;
      const entry = { room, greeting: ["An opponent is found."], notes: [], placement };
      await playFrom(client, player, await takeSeat(player, entry));
    });
    return;
  }

  function enter(client: Client): Promise<Entry> {
    if (code === null)
      return resumeOrOpen(client, flags.new ? null : (identity?.latestRoom ?? null), flags);
    return identity
      ? acceptInvitation(client, origin, code, flags)
      : openPrivateLink(client, code, flags);
  }
  await withClient(
    server,
    async (client) => takeSeat(player, await enter(client)),
    (client, entry) => playFrom(client, player, entry),
  );
}

function untilConnected(client: Client): Promise<void> {
  return new Promise((resolve) => client.onStatus((status) => status === "online" && resolve()));
}

/** Remembers the room, and places the fleet that the flags ask for. */
async function takeSeat({ flags, identity }: Player, entry: Entry): Promise<Entry> {
  const { room } = entry;
  if (room.view.phase !== "ended") await identity?.remember(room.code);
  if (mustPlace(room.view)) {
    const placement = entry.placement ?? (await placementOf(flags, room.view.rules));
    if (placement) await room.place(placement);
  }
  return entry;
}

async function playFrom(client: Client, player: Player, first: Entry): Promise<void> {
  const { origin, flags, identity } = player;

  async function sessionRoomOf({ room, greeting, notes }: Entry): Promise<SessionRoom> {
    const links = await linksOf(origin, room.code);
    return { room, links, greeting, notes, onLeave: () => leave(player, room) };
  }

  async function enterRematch(code: string): Promise<SessionRoom> {
    const entry = { room: await client.join(code), greeting: [REMATCH_GREETING], notes: [] };
    // The fleet of --fleet is not placed again, since the opponent has now seen it.
    return sessionRoomOf(
      await takeSeat({ ...player, flags: { ...flags, fleet: undefined } }, entry),
    );
  }

  const hasOthers = identity?.games.some((code) => code !== first.room.code);
  const others = hasOthers ? [`Your other games: ${gamesCommand(origin, flags.identity)}`] : [];
  const greeting = [...others, ...first.greeting];
  await runSession(client, await sessionRoomOf({ ...first, greeting }), enterRematch);
}

/** Forgets a game that is over, or else says how to get back to it. */
async function leave({ origin, flags, identity }: Player, { code, view }: Room): Promise<string[]> {
  if (!isWorthRemembering(view)) {
    await identity?.replace(new Map([[code, view.next]]));
    return [];
  }
  const wayBack = identity
    ? playCommand(origin, code, flags.identity)
    : "use the private link again";
  if (view.phase !== "ended") return [`Your seat is kept. To return: ${wayBack}`];
  if (rematchAsker(view) !== view.you) return [];
  // The game may have been entered by its link after the end.
  await identity?.remember(code);
  const check = identity ? gamesCommand(origin, flags.identity) : wayBack;
  return [`Your offer of a rematch stands. To see if it was accepted: ${check}`];
}
