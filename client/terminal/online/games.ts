/** `games`: lists a player's games with the state of each, and forgets a guest's that are over. */
import { rematchAsker } from "../../../shared/summary/players.ts";
import type { Client, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { Failure } from "../failure.ts";
import { plainText } from "../plain-text.ts";
import { accountGamesOn } from "./account-games.ts";
import { playCommand, readAddress } from "./address.ts";
import { describeProgress, entryOf, type GameEntry } from "./game-entry.ts";
import { serversOf, type Identity } from "./identity.ts";
import { findOwnGame, isWorthRemembering } from "./own-games.ts";
import { resultLines, roundOf } from "./results.ts";
import { openSignIn, tokenFromEnvironment } from "./sign-in.ts";
import { withClient } from "./with-client.ts";
import { subjectOf } from "./wording.ts";

/** With no server, it asks every one on which the identity has played or signed in. */
export async function listGames(url: string | undefined, identity: string): Promise<void> {
  // A token from the environment is one server's, and must not be sent to the others.
  const asksAll = url === undefined && !tokenFromEnvironment();
  const origins = asksAll ? await serversOf(identity) : [readAddress(url).origin];
  const players = await Promise.all(
    origins.map(async (origin) => ({ origin, ...(await openSignIn(identity, origin)) })),
  );
  const lists = await Promise.allSettled(
    players.flatMap(({ origin, guest, token }) => [
      ...(guest ? [guestGamesOn(origin, guest, identity)] : []),
      ...(token ? [accountGamesOn({ origin, token }, identity)] : []),
    ]),
  );
  const entries = lists
    .flatMap((list) => (list.status === "fulfilled" ? list.value : []))
    .sort(byUrgency)
    .map(({ title, lines }) => [paint("bold", title), ...lines.map(plainText)].join("\n  "));
  const faults = lists.flatMap((list): unknown[] =>
    list.status === "rejected" ? [list.reason] : [],
  );
  if (entries.length > 0) process.stdout.write(`${entries.join("\n\n")}\n`);
  if (faults.length > 0) {
    const messages = faults.map((fault) => {
      if (fault instanceof Failure) return fault.message;
      throw fault;
    });
    throw new Failure(messages.join(" "));
  }
  if (entries.length === 0)
    process.stdout.write('You have no games. "battleship play" opens one.\n');
}

function byUrgency(a: GameEntry, b: GameEntry): number {
  const never = Number.MAX_SAFE_INTEGER;
  return a.urgency - b.urgency || (a.deadline ?? never) - (b.deadline ?? never);
}

async function guestGamesOn(
  origin: string,
  identity: Identity,
  identityName: string,
): Promise<GameEntry[]> {
  const successors = new Map<string, string | null>();

  async function lookAt(client: Client, code: string): Promise<[string, GameEntry][]> {
    const view = await findOwnGame(client, code);
    successors.set(code, view && isWorthRemembering(view) ? view.room : null);
    if (!view) return [];
    const lines = [await describeState(client, view)];
    if (isWorthRemembering(view)) lines.push(playCommand(origin, view.room, identityName));
    return [[view.room, entryOf(view, lines)]];
  }

  return withClient(
    { origin, secret: identity.secret },
    (client) => Promise.all(identity.games.map((code) => lookAt(client, code))),
    async (_client, found) => {
      if (successors.size > 0) await identity.replace(successors);
      return [...new Map(found.flat()).values()];
    },
  );
}

/** One line, for the player whose view it is. */
export async function describeState(client: Client, view: View): Promise<string> {
  if (view.phase !== "ended") return describeProgress(view);
  const round = await roundOf(client, view);
  const asker = view.archived ? null : rematchAsker(view);
  const offer = asker === null ? [] : [`${subjectOf(view, asker)} asked for a rematch.`];
  return [...resultLines(view, { round, isScript: false }), ...offer].join(" ");
}
