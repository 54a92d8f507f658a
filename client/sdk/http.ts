/** The server's JSON routes, for the web app and the terminal. No call throws. */
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import type { ListingPage } from "../../shared/protocol/listing.ts";
import type { ServerAddresses } from "../../shared/protocol/shared-origin.ts";
import type { View } from "../../shared/protocol/view.ts";

export interface ServerInfo extends ServerAddresses {
  /** The package's version. Release 1 does not give it. */
  version?: string;
  chat: boolean;
  /** These two are absent from a server of release 1. */
  accounts?: boolean;
  lobby?: boolean;
}

/**
 * A refusal is the server's own, or `unavailable` with the cause `unreachable` when no answer of a
 * Battleship server came in time.
 */
export interface HttpApi {
  serverInfo(): Promise<Result<ServerInfo>>;
  /** The spectator's view, without counting as a spectator. */
  view(code: string): Promise<Result<View>>;
  /** The newest rooms of the public list. */
  listings(limit: number): Promise<Result<ListingPage>>;
}

export interface RequestOptions {
  method?: "GET" | "POST" | "PUT" | "DELETE";
  body?: object;
  headers?: Record<string, string>;
  /** The longest silence, so a reply that keeps arriving may take any time. */
  timeoutMs?: number;
  onHeaders?: (headers: Headers) => void;
}

export function httpApi(origin: string, options: Pick<RequestOptions, "timeoutMs"> = {}): HttpApi {
  const get = <Body>(path: string): Promise<Result<Body>> => requestJson(origin + path, options);
  return {
    serverInfo: () => get("/api/server"),
    view: (code) => get(`/api/rooms/${encodeURIComponent(code)}`),
    listings: (limit) => get(`/api/rooms?limit=${limit}`),
  };
}

export async function requestJson<Body>(
  url: string,
  { method, body, headers, timeoutMs = 10_000, onHeaders }: RequestOptions = {},
): Promise<Result<Body>> {
  const silence = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), timeoutMs);
  };
  const progress = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      restartTimer();
      output.enqueue(chunk);
    },
  });
  try {
    restartTimer();
    const response = await fetch(url, {
      ...{ method, signal: silence.signal, body: body && JSON.stringify(body) },
      headers: body ? { ...headers, "Content-Type": "application/json" } : headers,
    });
    onHeaders?.(response.headers);
    const reply: unknown = await new Response(response.body?.pipeThrough(progress)).json();
    if (typeof reply !== "object" || reply === null) return unreachable();
    if (response.ok) return accept(reply as Body);
    // A proxy's error has a shape of its own.
    return isRefused(reply) ? reply : unreachable();
  } catch {
    return unreachable();
  } finally {
    clearTimeout(timer);
  }
}

function isRefused(body: Partial<Refused>): body is Refused {
  return body.ok === false && typeof body.error?.code === "string";
}

function unreachable(): Refused {
  return refuse("unavailable", "The server cannot be reached just now.", { cause: "unreachable" });
}
