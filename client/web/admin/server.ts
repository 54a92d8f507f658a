/** The console's calls to the server, and the polling that keeps its pages current. */
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { adminApi } from "../../sdk/admin-api.ts";
import { BattleshipError } from "../../sdk/errors.ts";

const POLL_EVERY_MS = 3000;

export const api = adminApi(location.origin);
export const hasLostAccess = signal(false);
/** What the last action did. */
export const lastDone = signal("");
/** It goes up with each action, so that the page reads again at once. */
export const actionCount = signal(0);

export interface Reading<T> {
  value: T | null;
  problem: string | null;
}

/** `key` names what `read` reads. A failure keeps the last value. */
export function useReading<T>(key: string, read: () => Promise<T>): Reading<T> {
  const [latest, setLatest] = useState<Reading<T> & { key: string }>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let isWanted = true;
    async function poll(): Promise<void> {
      try {
        const value = document.hidden ? null : await read();
        if (isWanted && value !== null) setLatest({ key, value, problem: null });
      } catch (error) {
        const problem = explain(error);
        if (isWanted)
          setLatest((old) => ({ key, value: old?.key === key ? old.value : null, problem }));
      }
      if (isWanted) timer = setTimeout(() => void poll(), POLL_EVERY_MS);
    }
    void poll();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, actionCount.value]);
  return latest?.key === key ? latest : { value: null, problem: null };
}

export function explain(error: unknown): string {
  if (!(error instanceof BattleshipError)) throw error;
  const { code, details, message } = error;
  if (code === "not-signed-in" || code === "banned" || details?.cause === "not-moderator") {
    hasLostAccess.value = true;
  }
  return message;
}
