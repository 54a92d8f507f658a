/** The server's JSON routes, for the web app and the terminal. No call throws. */
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import type { ListingPage } from "../../shared/protocol/listing.ts";
import type { ServerAddresses } from "../../shared/protocol/room-link.ts";
import type { View } from "../../shared/protocol/view.ts";

export interface ServerInfo extends ServerAddresses {
  chat: boolean;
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

/** `timeoutMs` is the longest silence, so a reply that keeps arriving may take any time. */
export function httpApi(origin: string, { timeoutMs = 10_000 } = {}): HttpApi {
  async function get<Body>(path: string): Promise<Result<Body>> {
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
      const response = await fetch(origin + path, { signal: silence.signal });
      const body: unknown = await new Response(response.body?.pipeThrough(progress)).json();
      if (typeof body !== "object" || body === null) return unreachable();
      if (response.ok) return accept(body as Body);
      // A proxy's error has a shape of its own.
      return isRefused(body) ? body : unreachable();
    } catch {
      return unreachable();
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    serverInfo: () => get("/api/server"),
    view: (code) => get(`/api/rooms/${encodeURIComponent(code)}`),
    listings: (limit) => get(`/api/rooms?limit=${limit}`),
  };
}

function isRefused(body: Partial<Refused>): body is Refused {
  return body.ok === false && typeof body.error?.code === "string";
}

function unreachable(): Refused {
  return refuse("unavailable", "The server cannot be reached just now.", { cause: "unreachable" });
}
