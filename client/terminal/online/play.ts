/** `play`: gets a player into a room, runs the session, and keeps track of their games. */
import { isSlow } from "../../../shared/game/rules.ts";
import { mustPlace } from "../../../shared/summary/due.ts";
import { rematchAsker } from "../../../shared/summary/players.ts";
import { accountApi, type Client, type Room, type View } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { acceptChallenges } from "./accept-challenges.ts";
import { gamesCommand, linksOf, playCommand, readAddress } from "./address.ts";
import {
  acceptInvitation,
  BAD_PRIVATE_LINK,
  isResumed,
  openPrivateLink,
  resumeOrOpen,
  type Entry,
} from "./entry.ts";
import { checkFlags, checkProgramFlags, placementOf, rulesOf, type PlayFlags } from "./flags.ts";
import type { Identity } from "./identity.ts";
import { isWorthRemembering } from "./own-games.ts";
import { runProgramSession } from "./program-session.ts";
import { findOpponent } from "./quick-match.ts";
import { runSession, type SessionRoom } from "./session.ts";
import { choosePlayer, openSignIn } from "./sign-in.ts";
import { findTournament } from "./tournament-address.ts";
import { playTournament } from "./tournament.ts";
import { withClient } from "./with-client.ts";
import { REMATCH_GREETING } from "./wording.ts";

/** Who plays, where, and how they asked to. */
interface Player {
  origin: string;
  flags: PlayFlags;
  /** Null for an account, whose games the server lists, and for the seat of a private link. */
  identity: Identity | null;
  token: string | undefined;
  /** The player's unfinished games, as far as they are known. */
  games: string[];
}

export async function play(url: string | undefined, flags: PlayFlags): Promise<void> {
  checkProgramFlags(flags);
  const tournament = await findTournament(url, flags.tournament);
  if (tournament) return playTournament(tournament, flags);
  const address = readAddress(url);
  const { origin, code, secret } = address;
  checkFlags(address, flags);
  if (secret === "") throw new Failure(BAD_PRIVATE_LINK);
  const { program } = flags;
  if (program && flags.acceptChallenges) return acceptChallenges(origin, { ...flags, program });
  // A program never takes over a game unless it is given that game's link.
  const mayResume = !flags.new && !flags.quick && flags.challenge === undefined && !program;
  const resumes = (view: View): boolean => isResumed(view, flags);
  const { guest: identity, token } =
    secret === null
      ? await choosePlayer(
          await openSignIn(flags.identity, origin),
          address,
          mayResume ? resumes : null,
        )
      : { guest: null, token: undefined };
  const player: Player = { origin, flags, identity, token, games: identity?.games ?? [] };
  const server = { origin, secret: secret ?? identity?.secret, token };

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

  /** An account may have many slow games, each of which is resumed by its link. */
  async function latestRoom(): Promise<string | null> {
    if (token === undefined) return identity?.latestRoom ?? null;
    const open = await accountApi(origin, { token }).openGames();
    player.games = open.map(({ room }) => room);
    return (
      open.find((view) => view.you !== null && !isSlow(view.rules) && resumes(view))?.room ?? null
    );
  }

  async function enter(client: Client): Promise<Entry> {
    if (code === null) return resumeOrOpen(client, mayResume ? await latestRoom() : null, flags);
    return secret === null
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
  return new Promise((resolve, reject) => {
    client.onStatus((status) => status === "online" && resolve());
    client.onClose(reject);
  });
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
  const { origin, flags, token, games } = player;
  const api = accountApi(origin, { token });

  async function sessionRoomOf({ room, greeting, notes }: Entry): Promise<SessionRoom> {
    const links = await linksOf(origin, room.code);
    return { room, api, links, greeting, notes, onLeave: () => leave(player, room) };
  }

  async function enterRematch(code: string): Promise<SessionRoom> {
    const entry = { room: await client.join(code), greeting: [REMATCH_GREETING], notes: [] };
    // The fleet of --fleet is not placed again, since the opponent has now seen it.
    return sessionRoomOf(
      await takeSeat({ ...player, flags: { ...flags, fleet: undefined } }, entry),
    );
  }

  const hasOthers = games.some((code) => code !== first.room.code);
  const others = hasOthers ? [`Your other games: ${gamesCommand(origin, flags.identity)}`] : [];
  const greeting = [...others, ...first.greeting];
  const session = await sessionRoomOf({ ...first, greeting });
  const { program, moveSeconds } = flags;
  if (program) await runProgramSession(client, session, { program, moveSeconds });
  else await runSession(client, session, enterRematch);
}

/** Forgets a game that is over, or else says how to get back to it. */
async function leave(player: Player, { code, view }: Room): Promise<string[]> {
  const { origin, flags, identity, token } = player;
  if (!isWorthRemembering(view)) {
    await identity?.replace(new Map([[code, view.next]]));
    return [];
  }
  const wayBack =
    (identity ?? token) ? playCommand(origin, code, flags.identity) : "use the private link again";
  if (view.phase !== "ended") return [`Your seat is kept. To return: ${wayBack}`];
  if (rematchAsker(view) !== view.you) return [];
  // The game may have been entered by its link after the end.
  await identity?.remember(code);
  const check = identity ? gamesCommand(origin, flags.identity) : wayBack;
  return [`Your offer of a rematch stands. To see if it was accepted: ${check}`];
}
