/** Calls the account routes for a form. */
import { requestJson, type RequestOptions } from "../../../sdk/http.ts";
import { BattleshipError } from "../../../sdk/index.ts";
import { account, setAccount } from "../../state/account.ts";

/** A password waits its turn when many people sign in at once. */
const TIMEOUT_MS = 150_000;

/** `path` is below `/api`. A refusal is thrown. */
export async function call<Reply>(
  method: RequestOptions["method"],
  path: string,
  body?: object,
): Promise<Reply> {
  const timeoutMs = body && TIMEOUT_MS;
  const reply = await requestJson<Reply>(`/api${path}`, { method, body, timeoutMs });
  if (reply.ok) return reply.value;
  if (reply.error.code === "not-signed-in" && account.value) setAccount(null, "/");
  throw new BattleshipError(reply.error);
}

export function isRefusal(error: unknown, ...codes: string[]): boolean {
  return error instanceof BattleshipError && codes.includes(error.code);
}
