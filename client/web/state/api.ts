/** The server's JSON routes. */
import { accept, refuse, type Refused, type Result } from "../../../shared/core/result.ts";
import type { ListingPage } from "../../../shared/protocol/listing.ts";
import type { View } from "../../sdk/index.ts";

export interface ServerFacts {
  publicUrl: string | null;
  lanUrl: string | null;
  chat: boolean;
}

const TIMEOUT_MS = 10_000;

export function fetchServerFacts(): Promise<Result<ServerFacts>> {
  return get("/api/server");
}

/** The spectator's view, without counting as a spectator. */
export function fetchView(code: string): Promise<Result<View>> {
  return get(`/api/rooms/${code}`);
}

export function fetchListings(limit: number): Promise<Result<ListingPage>> {
  return get(`/api/rooms?limit=${limit}`);
}

async function get<Body>(path: string): Promise<Result<Body>> {
  const unreachable = refuse("unavailable", "The server cannot be reached just now.");
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const body: unknown = await response.json();
    if (response.ok) return accept(body as Body);
    // A proxy's error has a shape of its own.
    return (body as Partial<Refused>).ok === false ? (body as Refused) : unreachable;
  } catch {
    return unreachable;
  }
}
