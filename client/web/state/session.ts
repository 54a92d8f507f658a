/**
 * The page's one connection, and the functions that take a seat. Each seat is taken under a secret of its
 * own, so that a browser can hold both seats of a room, and a private link gives away only one.
 * An account's seats are taken by the cookie, with no secret, and are not kept in `seats`.
 */
import { signal } from "@preact/signals";
import type { Preset } from "../../../shared/game/rules.ts";
import { readRoomPath } from "../../../shared/protocol/room-link.ts";
import { httpApi } from "../../sdk/http.ts";
import {
  BattleshipError,
  connect,
  newSecret,
  type Abortable,
  type Client,
  type CreateOptions,
  type Room,
  type Status,
  type View,
} from "../../sdk/index.ts";
import { Listeners } from "../../sdk/listeners.ts";
import { account, checkAccount, setAccount } from "./account.ts";
import { readCookies } from "./cookies.ts";
import { withRetries } from "./lookups.ts";
import { hearModerators } from "./notices.ts";
import { openProfile } from "./profile.ts";
import { openSeats, type SeatKey } from "./seats.ts";
import { openRecords } from "./storage.ts";
import { AS_ACCOUNT, clearTabSeat, isAccountTab, setTabSeat, tabSecret } from "./tab.ts";

/** The refusals of a `join` which prove that the secret has no seat there. */
const NO_SEAT = ["no-such-room", "room-full", "wrong-phase"];

const records = openRecords(() => localStorage);
const trackedRooms = new WeakSet<Room>();

export const api = withRetries(httpApi(location.origin));
export const profile = openProfile(records);
export const seats = openSeats(records);
export const status = signal<Status>("connecting");
/** Each `notice`, through every change of `client`. */
export const messages = new Listeners<[name: string, body: unknown]>();
/** Settles once the server has said who is signed in and which seats it kept, or has failed to. */
export const identified = readCookies(seats);

const firstRoom = readRoomPath(location.pathname);
const returningSecret = firstRoom?.isForSpectators === false ? tabSecret(firstRoom.code) : null;
// The page connects before anyone has chosen, so the first new seat need not wait for a socket.
let secret = returningSecret ?? (account.value ? AS_ACCOUNT : newSecret());
let isSecretUnused = returningSecret === null;

/** Replaced whenever the page takes up another secret: read it at each use. */
export let client = open();

// Phones drop the sockets of hidden pages, and hidden tabs throttle the timers that reconnect.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) client.refresh();
});
addEventListener("online", () => client.refresh());

export async function createRoom(options: CreateOptions & Abortable): Promise<Room> {
  await identified;
  // Taking up a new secret would close a room that the page has opened since.
  options.signal?.throwIfAborted();
  const own = nextPlayer();
  return track(own, await clientOf(own).create({ ...options, name: nameOf(own) }));
}

/** Null once the server has confirmed that `signal` ended the wait first. */
export async function findMatch(
  preset: Preset,
  signal: AbortSignal,
  rated = false,
): Promise<Room | null> {
  await identified;
  const own = account.value ? AS_ACCOUNT : profile.queueSecret();
  const searchClient = clientOf(own);
  // A player has one ticket, so a search in another tab leaves this one waiting for nothing.
  const searches = new BroadcastChannel("battleship.search");
  const displaced = new Promise<never>((_, reject) => {
    searches.onmessage = () => {
      reject(
        new BattleshipError({
          code: "closed",
          message: "Another tab took over the search.",
          details: { cause: "other-tab" },
        }),
      );
      // Cancelling would withdraw the other tab's ticket too; closing drops only this one.
      if (client === searchClient) reconnect();
    };
  });
  searches.postMessage(null);
  try {
    const matched = searchClient.quickMatch({
      preset,
      name: nameOf(own),
      signal,
      ...(rated && { rated }),
    });
    const room = await Promise.race([displaced, matched]);
    return room && track(own, room);
  } finally {
    searches.close();
  }
}

/** This tab's seat in a room, if the server has confirmed it. */
export function confirmedSeat(code: string): SeatKey | null {
  if (account.value && isAccountTab(code)) return { room: code, secret: AS_ACCOUNT };
  const own = tabSecret(code);
  return seats.inRoom(code).find(({ secret, game }) => secret === own && game !== null) ?? null;
}

/** Returns to this tab's seat, and never takes another. */
export async function joinRoom(code: string): Promise<Room> {
  const seat = confirmedSeat(code);
  if (!seat) throw new BattleshipError({ code: "not-seated", message: "This tab has no seat." });
  return joinAs(seat);
}

/** Takes the free seat, whichever other seat the browser holds. */
export function takeFreeSeat(code: string, name: string): Promise<Room> {
  return joinAs({ room: code, secret: nextPlayer() }, name);
}

/** It takes the free seat if the secret has none, so a secret from outside is previewed first. */
export async function joinAs(key: SeatKey, name = profile.name()): Promise<Room> {
  const before = tabSecret(key.room);
  if (key.secret !== AS_ACCOUNT) {
    seats.claim(key);
    setTabSeat(key);
  }
  try {
    return track(
      key.secret,
      await clientOf(key.secret).join(key.room, { name: nameOf(key.secret, name) }),
    );
  } catch (error) {
    noteLoss(key, error);
    if (error instanceof BattleshipError && NO_SEAT.includes(error.code)) {
      seats.forget(key);
      if (before && before !== key.secret) setTabSeat({ room: key.room, secret: before });
      else clearTabSeat(key.room);
    }
    throw error;
  }
}

/** Whether the host has freed the seat, or the seat has become an account's. */
export function isSeatLost(error: unknown): boolean {
  return ["unseated", "signed-up"].includes(causeOf(error));
}

/** Leaves a guest's connection for the account's, which its notices reach. It closes open rooms. */
export function connectAsAccount(): void {
  if (account.value) clientOf(AS_ACCOUNT);
}

function causeOf(error: unknown): string {
  return error instanceof BattleshipError ? (error.details?.cause ?? "") : "";
}

function noteLoss(key: SeatKey, error: unknown): void {
  if (causeOf(error) === "unseated") seats.markUnseated(key);
  if (causeOf(error) === "signed-up") seats.forget(key);
  // The server takes a connection whose sign-in has ended for a spectator's.
  if (error instanceof BattleshipError && error.code === "no-secret") void checkAccount();
}

function open(): Client {
  const isAccount = secret === AS_ACCOUNT;
  const opened = connect(location.origin, {
    secret: isAccount ? undefined : secret,
    waitOnRateLimit: true,
  });
  hearModerators(opened);
  opened.onNotice((notice) => messages.call("notice", notice));
  opened.onClose((reason) => {
    if (reason instanceof BattleshipError && reason.code === "not-signed-in") setAccount(null, "/");
  });
  opened.onStatus((next) => {
    // A sign-in that was ended meanwhile is not announced.
    if (isAccount && next === "online" && status.value === "offline") void checkAccount();
    if (next !== "closed") status.value = next;
  });
  return opened;
}

function clientOf(wanted: string): Client {
  isSecretUnused = false;
  // A ban closes the client, and may have ended since.
  if (wanted === secret && client.status !== "closed") return client;
  secret = wanted;
  reconnect();
  return client;
}

function reconnect(): void {
  client.close();
  client = open();
}

function nextPlayer(): string {
  if (account.value) return AS_ACCOUNT;
  return isSecretUnused ? secret : newSecret();
}

/** Listens before any page can, so the seat in a rematch is known by the time a page goes there. */
function track(own: string, room: Room): Room {
  const key = { room: room.code, secret: own };
  function note(view: View): void {
    if (view.you === null) return;
    if (!view.seats[view.you]?.account) seats.note(own, view, view.you);
    if (view.next) setTabSeat({ room: view.next, secret: own });
  }
  if (!trackedRooms.has(room)) {
    room.onView(note);
    room.onClose((reason) => noteLoss(key, reason));
  }
  trackedRooms.add(room);
  setTabSeat(key);
  note(room.view);
  seats.markSeen(key);
  return room;
}

function nameOf(own: string, typed = profile.name()): string | undefined {
  return (own !== AS_ACCOUNT && typed.trim()) || undefined;
}
