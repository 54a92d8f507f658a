/**
 * The page's one connection, and the functions that take a seat. Each seat is taken under a secret of its
 * own, so that a browser can hold both seats of a room, and a private link gives away only one.
 */
import { signal } from "@preact/signals";
import type { Preset } from "../../../shared/game/rules.ts";
import { readRoomPath } from "../../../shared/protocol/room-link.ts";
import { httpApi } from "../../sdk/http.ts";
import {
  BattleshipError,
  connect,
  newSecret,
  type Client,
  type CreateOptions,
  type Room,
  type Status,
  type View,
} from "../../sdk/index.ts";
import { withRetries } from "./lookups.ts";
import { openProfile } from "./profile.ts";
import { openSeats, type SeatKey } from "./seats.ts";
import { openRecords } from "./storage.ts";
import { setTabSeat, clearTabSeat, tabSecret } from "./tab.ts";

/** The refusals of a `join` which prove that the secret has no seat there. */
const NO_SEAT = ["no-such-room", "room-full", "wrong-phase"];

const records = openRecords(() => localStorage);
const trackedRooms = new WeakSet<Room>();

export const api = withRetries(httpApi(location.origin));
export const profile = openProfile(records);
export const seats = openSeats(records);
export const status = signal<Status>("connecting");

const firstRoom = readRoomPath(location.pathname);
const returningSecret = firstRoom?.isForSpectators === false ? tabSecret(firstRoom.code) : null;
// The page connects before anyone has chosen, so the first new seat need not wait for a socket.
let secret = returningSecret ?? newSecret();
let isSecretUnused = returningSecret === null;

/** Replaced whenever the page takes up another secret: read it at each use. */
export let client = open();

// Phones drop the sockets of hidden pages, and hidden tabs throttle the timers that reconnect.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) client.refresh();
});
addEventListener("online", () => client.refresh());

export async function createRoom(options: CreateOptions): Promise<Room> {
  const own = unusedSecret();
  return track(own, await clientOf(own).create({ ...options, name: given(profile.name()) }));
}

/** Null once the server has confirmed that `signal` ended the wait first. */
export async function findMatch(preset: Preset, signal: AbortSignal): Promise<Room | null> {
  const own = profile.queueSecret();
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
    const matched = searchClient.quickMatch({ preset, name: given(profile.name()), signal });
    const room = await Promise.race([displaced, matched]);
    return room && track(own, room);
  } finally {
    searches.close();
  }
}

/** This tab's seat in a room, if the server has confirmed it. */
export function confirmedSeat(code: string): SeatKey | null {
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
  return joinAs({ room: code, secret: unusedSecret() }, name);
}

/** It takes the free seat if the secret has none, so a secret from outside is previewed first. */
export async function joinAs(key: SeatKey, name = profile.name()): Promise<Room> {
  const before = tabSecret(key.room);
  seats.claim(key);
  setTabSeat(key);
  try {
    return track(key.secret, await clientOf(key.secret).join(key.room, { name: given(name) }));
  } catch (error) {
    if (isUnseating(error)) seats.markUnseated(key);
    if (error instanceof BattleshipError && NO_SEAT.includes(error.code)) {
      seats.forget(key);
      if (before && before !== key.secret) setTabSeat({ room: key.room, secret: before });
      else clearTabSeat(key.room);
    }
    throw error;
  }
}

export function isUnseating(error: unknown): boolean {
  return error instanceof BattleshipError && error.details?.cause === "unseated";
}

function open(): Client {
  const opened = connect(location.origin, { secret, waitOnRateLimit: true });
  opened.onStatus((next) => {
    if (next !== "closed") status.value = next;
  });
  return opened;
}

function clientOf(wanted: string): Client {
  isSecretUnused = false;
  if (wanted === secret) return client;
  secret = wanted;
  reconnect();
  return client;
}

function reconnect(): void {
  client.close();
  client = open();
}

function unusedSecret(): string {
  return isSecretUnused ? secret : newSecret();
}

/** Listens before any page can, so the seat in a rematch is known by the time a page goes there. */
function track(own: string, room: Room): Room {
  const key = { room: room.code, secret: own };
  function note(view: View): void {
    if (view.you === null) return;
    seats.note(own, view, view.you);
    if (view.next) setTabSeat({ room: view.next, secret: own });
  }
  if (!trackedRooms.has(room)) {
    room.onView(note);
    room.onClose((reason) => isUnseating(reason) && seats.markUnseated(key));
  }
  trackedRooms.add(room);
  setTabSeat(key);
  note(room.view);
  seats.markSeen(key);
  return room;
}

function given(name: string): string | undefined {
  return name.trim() || undefined;
}
