/**
 * The seats that this browser holds. Each is a record of its own, because two tabs in one game
 * write at the same moment, and would overwrite each other in a shared list.
 */
import { readRoomCode } from "../../../shared/protocol/room-code.ts";
import type { Seat, View } from "../../sdk/index.ts";
import { Listeners } from "../../sdk/listeners.ts";
import { isSecret } from "./profile.ts";
import type { Fields, Records } from "./storage.ts";
import { isOver, readSummary, summarize, summarizeRematch, type Summary } from "./summary.ts";

export interface SeatKey {
  room: string;
  secret: string;
}

export interface HeldSeat extends SeatKey {
  takenAt: number;
  /** When the server last showed the room. */
  seenAt: number;
  /** Null until the server has confirmed the seat. */
  game: Summary | null;
  /** A rematch of which the player has not been told. */
  isNews?: true;
  isUnseated?: true;
  /** It came back from the server's cookie, after the browser had cleared its storage. */
  isRestored?: true;
}

/** A seat that the server has confirmed. */
export type ListedSeat = HeldSeat & { game: Summary };

export interface Seats {
  /** The latest first. */
  all(): HeldSeat[];
  inRoom(room: string): HeldSeat[];
  /** Keeps a seat that is about to be asked for, so that a reload before the answer loses nothing. */
  claim(key: SeatKey): void;
  /** Keeps a seat of the server's cookie, unless it is known. */
  restore(key: SeatKey, takenAt: number): void;
  /** Called after this tab has changed any seat. */
  onChange: Listeners<[]>;
  /** Keeps the seat with its game's present standing, and the seat in its rematch. */
  note(secret: string, view: View, you: Seat): void;
  /** The player has opened the room, or has dismissed the notice of it. */
  markSeen(key: SeatKey): void;
  /** Takes the seat out of `all`, but remembers why the browser has none there. */
  markUnseated(key: SeatKey): void;
  unseatedFrom(room: string): SeatKey[];
  forget(key: SeatKey): void;
}

export const MAX_SEATS = 100;

export function openSeats(records: Records): Seats {
  const nameOf = ({ room, secret }: SeatKey): string => `seat.${room}.${secret}`;
  const onChange = new Listeners<[]>();

  function forget(key: SeatKey): void {
    records.remove(nameOf(key));
    onChange.call();
  }

  const all = (): HeldSeat[] => stored().filter((seat) => !seat.isUnseated);

  function stored(): HeldSeat[] {
    return records
      .names()
      .filter((name) => name.startsWith("seat."))
      .flatMap((name) => readSeat(records.read(name)) ?? [])
      .sort((a, b) => b.takenAt - a.takenAt);
  }

  function add(key: SeatKey, game: Summary | null, more: Fields = {}): void {
    if (readSeat(records.read(nameOf(key)))) return;
    const held = stored();
    const hasEnded = (seat: HeldSeat): boolean =>
      seat.isUnseated ?? (seat.game !== null && isOver(seat.game));
    const spare = held.findLast(hasEnded) ?? held.at(-1);
    if (spare && held.length >= MAX_SEATS) forget(spare);
    const { room, secret } = key;
    records.write(nameOf(key), {
      room,
      secret,
      takenAt: Date.now(),
      seenAt: 0,
      game,
      isNews: false,
      ...more,
    });
  }

  function change(key: SeatKey, fields: Fields): void {
    if (readSeat(records.read(nameOf(key)))) records.write(nameOf(key), fields);
    onChange.call();
  }

  return {
    all,
    inRoom: (room) => all().filter((seat) => seat.room === room),
    claim: (key) => add(key, null),
    restore: (key, takenAt) => add(key, null, { takenAt, isRestored: true }),
    onChange,
    note(secret, view, you) {
      const key = { room: view.room, secret };
      add(key, null);
      records.write(nameOf(key), { seenAt: Date.now(), game: summarize(view, you) });
      if (view.next)
        add({ room: view.next, secret }, summarizeRematch(view, you), { isNews: true });
      onChange.call();
    },
    markSeen: (key) => change(key, { isNews: false }),
    markUnseated: (key) => change(key, { isUnseated: true }),
    unseatedFrom: (room) => stored().filter((seat) => seat.room === room && seat.isUnseated),
    forget,
  };
}

function readSeat(fields: Fields): HeldSeat | null {
  const { room, secret, takenAt, seenAt, game, isNews, isUnseated, isRestored } = fields;
  if (typeof room !== "string" || readRoomCode(room) !== room || !isSecret(secret)) return null;
  const timeOf = (stored: unknown): number => (typeof stored === "number" ? stored : 0);
  return {
    room,
    secret,
    takenAt: timeOf(takenAt),
    seenAt: timeOf(seenAt),
    game: readSummary(game),
    ...(isNews === true && { isNews }),
    ...(isUnseated === true && { isUnseated }),
    ...(isRestored === true && { isRestored }),
  };
}
