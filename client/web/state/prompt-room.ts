/** Asks the server for a room without waiting long, for a game that this device can also run. */
import { abortable } from "../../sdk/abortable.ts";
import type { CreateOptions, Room } from "../../sdk/index.ts";
import { createRoom, status } from "./session.ts";

/** Long enough to connect and open a room on a slow link. */
const WAIT_MS = 4000;

/** Null as soon as the server is known to be away, or has been waited for too long. */
export async function createRoomPromptly(options: CreateOptions): Promise<Room | null> {
  const waiting = new AbortController();
  const { signal } = waiting;
  const timer = setTimeout(() => waiting.abort(), WAIT_MS);
  const stop = status.subscribe((now) => now === "offline" && waiting.abort());
  try {
    return await abortable(createRoom({ ...options, signal }), signal);
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  } finally {
    clearTimeout(timer);
    stop();
  }
}
