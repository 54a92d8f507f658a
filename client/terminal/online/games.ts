/** `games`: lists a player's games with the state of each, and forgets those that are over. */
import { opponentOf } from "../../../shared/game/seat.ts";
import { isAwaited, mustPlace } from "../../../shared/summary/due.ts";
import { isFull, rematchAsker } from "../../../shared/summary/players.ts";
import { isWaitingForBoth } from "../../../shared/summary/remedies.ts";
import type { Client, View } from "../../sdk/index.ts";
import { paint } from "../colour.ts";
import { Failure } from "../failure.ts";
import { plainText } from "../plain-text.ts";
import { playCommand, readAddress, serverName } from "./address.ts";
import { openIdentity, serversOf } from "./identity.ts";
import { findOwnGame, isWorthRemembering } from "./own-games.ts";
import { resultLines, roundOf } from "./results.ts";
import { withClient } from "./with-client.ts";
import { nameOf, subjectOf } from "./wording.ts";

/** With no server, it asks every one on which the identity has played. */
export async function listGames(url: string | undefined, identity: string): Promise<void> {
  const origins = url === undefined ? await serversOf(identity) : [readAddress(url).origin];
  const lists = await Promise.allSettled(origins.map((origin) => gamesOn(origin, identity)));
  const entries = lists.flatMap((list) => (list.status === "fulfilled" ? list.value : []));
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

async function gamesOn(origin: string, identityName: string): Promise<string[]> {
  const identity = await openIdentity(identityName, serverName(origin));
  const entries = new Map<string, string>();
  const successors = new Map<string, string | null>();

  async function lookAt(client: Client, code: string): Promise<[string, string][]> {
    const view = await findOwnGame(client, code);
    successors.set(code, view && isWorthRemembering(view) ? view.room : null);
    if (!view) return [];
    const lines = [paint("bold", titleOf(view)), await describeState(client, view)];
    if (isWorthRemembering(view)) lines.push(playCommand(origin, view.room, identityName));
    return [[view.room, lines.join("\n  ")]];
  }

  await withClient(
    { origin, secret: identity.secret },
    (client) => Promise.all(identity.games.map((code) => lookAt(client, code))),
    async (_client, found) => {
      for (const [room, entry] of found.flat()) entries.set(room, entry);
      if (successors.size > 0) await identity.replace(successors);
    },
  );
  return [...entries.values()];
}

function titleOf(view: View): string {
  const { room, rules, you, previous } = view;
  const kind = previous === null ? rules.mode : `${rules.mode} rematch`;
  const against = you !== null && isFull(view) ? ` against ${nameOf(view, opponentOf(you))}` : "";
  return plainText(`${room}: ${kind}${against}, ${rules.size} by ${rules.size}`);
}

/** One line, for the player whose view it is. */
export async function describeState(client: Client, view: View): Promise<string> {
  if (view.phase === "ended") {
    const round = await roundOf(client, view);
    const asker = rematchAsker(view);
    const offer = asker === null ? [] : [`${subjectOf(view, asker)} asked for a rematch.`];
    return [...resultLines(view, { round, isScript: false }), ...offer].join(" ");
  }
  if (!isFull(view)) return "Waiting for an opponent.";
  const seconds = view.deadline && Math.max(0, Math.round((view.deadline - view.now) / 1000));
  const clock = seconds === null ? "" : ` ${seconds} s left.`;
  if (mustPlace(view)) return `Your ships are to be placed.${clock}`;
  if (isWaitingForBoth(view)) return "The clock starts when both players are here.";
  if (isAwaited(view)) return `Your turn.${clock}`;
  return `Waiting for your opponent.${clock}`;
}
