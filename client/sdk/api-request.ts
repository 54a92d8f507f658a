/** Calls to the server's JSON routes that throw their refusals, and the parts of their addresses. */
import { BattleshipError } from "./errors.ts";
import { requestJson, type RequestOptions } from "./http.ts";

export type ApiRequest = <Reply>(path: string, options?: RequestOptions) => Promise<Reply>;

/** A `path` is below `/api`. */
export function apiRequests(origin: string, token: string | undefined): ApiRequest {
  return async <Reply>(path: string, options: RequestOptions = {}) => {
    // fetch would refuse the header, which would pass for a server that cannot be reached.
    if (token !== undefined && !/^[!-~]+$/.test(token)) {
      throw new BattleshipError({ code: "not-signed-in", message: "That is not a token." });
    }
    const headers = token === undefined ? undefined : { Authorization: `Bearer ${token}` };
    const reply = await requestJson<Reply>(`${origin}/api${path}`, { headers, ...options });
    if (!reply.ok) throw new BattleshipError(reply.error);
    return reply.value;
  };
}

export function segment(text: string): string {
  // In a URL these would name another route, however they were escaped.
  if (["", ".", ".."].includes(text)) {
    throw new BattleshipError({ code: "bad-request", message: `"${text}" names nothing.` });
  }
  return encodeURIComponent(text);
}

export function query(fields: Record<string, string | number | boolean | undefined> = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) search.set(name, String(value));
  }
  return `?${search.toString()}`;
}
