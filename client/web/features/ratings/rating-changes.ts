/** Asks how a game changed the ratings, which the server knows a few seconds after the end. */
import type { Result } from "../../../../shared/core/result.ts";
import type { RatingChange } from "../../../../shared/protocol/history.ts";
import { requestJson } from "../../../sdk/http.ts";

/** By seat. They are null if the game changed no rating. */
export type Changes = Result<{ changes: (RatingChange | null)[] }>;

const RETRY_DELAYS_MS = [500, 1000, 1500, 2000, 4000, 8000];

/** The players' bar, the result and a rematch share one answer. */
let latest: { room: string; answer: Promise<Changes> } | null = null;

export function changesOf(room: string): Promise<Changes> {
  if (latest?.room !== room) latest = { room, answer: poll(room) };
  return latest.answer;
}

async function poll(room: string): Promise<Changes> {
  const ask = (): Promise<Changes> => requestJson(`/api/rooms/${room}/ratings`);
  let answer = await ask();
  for (const delayMs of RETRY_DELAYS_MS) {
    if (answer.ok || !["not-found", "unavailable"].includes(answer.error.code)) break;
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    answer = await ask();
  }
  if (!answer.ok && latest?.room === room) latest = null;
  return answer;
}
