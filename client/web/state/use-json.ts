/** Reads one of the server's JSON routes for a component, and again when the account changes. */
import { useEffect, useState } from "preact/hooks";
import type { Result } from "../../../shared/core/result.ts";
import { requestJson, type RequestOptions } from "../../sdk/http.ts";
import { BattleshipError } from "../../sdk/index.ts";
import { account } from "./account.ts";

/** For a task of `useAction`: a refusal is thrown. */
export async function readJson<Body extends object>(
  path: string,
  options?: RequestOptions,
): Promise<Body> {
  const answer = await requestJson<Body>(`/api${path}`, options);
  if (!answer.ok) throw new BattleshipError(answer.error);
  return answer.value;
}

/** The answer is null until it has come. `path` is below `/api`. */
export function useJson<Body>(path: string): [answer: Result<Body> | null, askAgain: () => void] {
  const [attempt, setAttempt] = useState(0);
  const [latest, setLatest] = useState<{ key: string; answer: Result<Body> } | null>(null);
  const key = JSON.stringify([path, attempt, account.value?.name]);
  useEffect(() => {
    let isWanted = true;
    void requestJson<Body>(`/api${path}`).then((answer) => isWanted && setLatest({ key, answer }));
    return () => void (isWanted = false);
  }, [key]);
  return [latest?.key === key ? latest.answer : null, () => setAttempt(attempt + 1)];
}
