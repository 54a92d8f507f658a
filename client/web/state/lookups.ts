/** The server's JSON routes, asked again after a refusal that can pass. */
import { signal } from "@preact/signals";
import type { Result } from "../../../shared/core/result.ts";
import type { HttpApi } from "../../sdk/http.ts";

const MAX_ATTEMPTS = 5;
const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 10_000;

/** How many look-ups have been refused, and are being tried again. */
export const waitingLookups = signal(0);

export function withRetries(api: HttpApi): HttpApi {
  return {
    serverInfo: () => retry(() => api.serverInfo()),
    view: (code) => retry(() => api.view(code)),
    listings: (limit) => retry(() => api.listings(limit)),
  };
}

async function retry<Body>(ask: () => Promise<Result<Body>>): Promise<Result<Body>> {
  let answer = await ask();
  for (let attempt = 1; attempt < MAX_ATTEMPTS && !answer.ok; attempt++) {
    const { code, details } = answer.error;
    if (code !== "rate-limited" && code !== "unavailable") break;
    const backoffMs = FIRST_DELAY_MS * 2 ** (attempt - 1);
    const delayMs = Math.min(Math.max(details?.retryAfterMs ?? 0, backoffMs), LONGEST_DELAY_MS);
    waitingLookups.value++;
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    answer = await ask();
    waitingLookups.value--;
  }
  return answer;
}
