/** The rooms whose chat is muted. A rematch has the same players, so it inherits the choice. */
import { signal } from "@preact/signals";
import type { ChatLine, View } from "../../sdk/index.ts";
import { isLineShown } from "./set-phrases.ts";
import { fieldsOf, openRecords } from "./storage.ts";

type Place = Pick<View, "room" | "previous">;

const RECORD = "muted";
const KEPT_ROOMS = 100;
const records = openRecords(() => localStorage);
const choices = signal(load());

export function isMuted({ room, previous }: Place): boolean {
  return choices.value.get(room) ?? (previous !== null && choices.value.get(previous) === true);
}

/** Whether a new line is shown, read out and sounded. */
export function isHeard(view: View, line: Pick<ChatLine, "seat" | "text">): boolean {
  return !isMuted(view) && isLineShown(view, line);
}

export function setMuted({ room }: Place, muted: boolean): void {
  const others = [...load()].filter(([code]) => code !== room);
  const rooms = [...others, [room, muted] as const].slice(-KEPT_ROOMS);
  records.write(RECORD, { rooms: rooms.map(([code, isOn]) => ({ code, muted: isOn })) });
  choices.value = new Map(rooms);
}

function load(): Map<string, boolean> {
  const { rooms } = records.read(RECORD);
  const entries = Array.isArray(rooms) ? rooms.map(fieldsOf) : [];
  return new Map(entries.map(({ code, muted }) => [String(code), muted === true]));
}
