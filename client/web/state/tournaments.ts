/**
 * Follows tournaments. Each has a connection of its own, which outlasts the page's, since that one
 * changes with the seat.
 */
import { signal, type Signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { TournamentOptions, TournamentView } from "../../../shared/protocol/tournament.ts";
import { BattleshipError, connect, newSecret, type Client } from "../../sdk/index.ts";
import { hostTournament, watchTournament, type Tournament } from "../../sdk/tournament.ts";
import { account } from "./account.ts";
import { hearModerators } from "./notices.ts";
import { identified, joinAs } from "./session.ts";
import { AS_ACCOUNT } from "./tab.ts";
import { forgetTournament, noteTournament, secretFor } from "./tournament-store.ts";

/** What the parts of a tournament's page are given. */
export interface Followed {
  tournament: Tournament;
  view: TournamentView;
  secret: string;
  /** The server's time. */
  now: () => number;
}

type Following =
  { state: "opening" } | ({ state: "open" } & Followed) | { state: "failed"; error: unknown };

interface Subscription {
  following: Signal<Following>;
  users: number;
  closing: AbortController;
}

/** Long enough for the next page to take the connection over. */
const LINGER_MS = 3000;

const subscriptions = new Map<string, Subscription>();

/** The games that this tab has seen end. A tournament's view learns of it a little later. */
export const endedGames = signal<string[]>([]);

export function useTournament(code: string): Following {
  // Whoever signs in before entering is to enter as the account.
  const key = `${code} ${account.value?.name ?? ""}`;
  const subscription = useMemo(() => subscribe(key, code), [key]);
  useEffect(() => {
    const release = (): void => {
      if (--subscription.users === 0) subscription.closing.abort();
    };
    return () => void setTimeout(release, LINGER_MS);
  }, [subscription]);
  return subscription.following.value;
}

/** Gives the new tournament's code. */
export async function host(options: TournamentOptions): Promise<string> {
  await identified;
  const secret = account.value ? AS_ACCOUNT : newSecret();
  const client = connectAs(secret);
  try {
    const { view } = await hostTournament(client, options);
    noteTournament(secret, view);
    return view.code;
  } finally {
    client.close();
  }
}

/** Whether a code is a tournament's. It is kept if the secret hosts it or has entered. */
export async function recognize(code: string, secret = newSecret()): Promise<boolean> {
  const client = connectAs(secret);
  try {
    const { view } = await watchTournament(client, code);
    if (view.hosting || view.you) noteTournament(secret, view);
    return true;
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  } finally {
    client.close();
  }
}

/** The room of the viewer's unfinished game. */
export function gameOf({ you }: TournamentView): string | null {
  return you?.playing && !endedGames.value.includes(you.playing) ? you.playing : null;
}

/** Seats this tab in one of its games. If that fails, the room's page says why. */
export async function takeSeat({ secret }: Followed, room: string): Promise<void> {
  await joinAs({ room, secret }).catch(() => null);
}

/** A server with no database has no tournaments at all. */
export function isMissing(error: unknown): boolean {
  if (!(error instanceof BattleshipError)) return false;
  return error.code === "not-found" || error.details?.cause === "no-database";
}

function subscribe(key: string, code: string): Subscription {
  let subscription = subscriptions.get(key);
  if (!subscription || subscription.closing.signal.aborted) {
    const following = signal<Following>({ state: "opening" });
    const closing = new AbortController();
    subscription = { following, users: 0, closing };
    subscriptions.set(key, subscription);
    follow(code, subscription).catch((error: unknown) => {
      following.value = { state: "failed", error };
      closing.abort();
    });
  }
  subscription.users++;
  return subscription;
}

async function follow(code: string, { following, closing }: Subscription): Promise<void> {
  await identified;
  closing.signal.throwIfAborted();
  const secret = secretFor(code);
  const client = connectAs(secret);
  closing.signal.onabort = () => client.close();
  const tournament = await watchTournament(client, code).catch((error: unknown) => {
    if (isMissing(error)) forgetTournament({ code, secret });
    throw error;
  });

  function show(view: TournamentView): void {
    const offsetMs = view.now - Date.now();
    noteTournament(secret, view);
    following.value = { state: "open", tournament, view, secret, now: () => Date.now() + offsetMs };
  }
  function wake(): void {
    if (document.hidden) return;
    client.refresh();
    tournament.refresh();
  }

  show(tournament.view);
  tournament.onView(show);
  document.addEventListener("visibilitychange", wake, { signal: closing.signal });
  addEventListener("online", wake, { signal: closing.signal });
}

function connectAs(secret: string): Client {
  const own = secret === AS_ACCOUNT ? undefined : secret;
  return hearModerators(connect(location.origin, { secret: own, waitOnRateLimit: true }));
}
