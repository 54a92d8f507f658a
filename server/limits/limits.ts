/** Finds out who a client is, and so which rate limiter is theirs. */
import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";
import { LRUCache } from "lru-cache";
import proxyaddr from "proxy-addr";
import type { Settings } from "../ops/settings.ts";
import { StartError } from "../ops/start-error.ts";
import { AddressBuckets, TokenBucketLimiter, UNLIMITED, type RateLimiter } from "./rate-limiter.ts";

const ADDRESSES_REMEMBERED = 50_000;
/** Kept for Redis, the logs and the page's files. */
const SPARE_FILES = 200;
/** As many as an address may open at once. */
const HANDSHAKES_PER_ADDRESS = 2000;

export class Limits {
  readonly maxConnections: number;
  readonly maxHandshakesPerAddress: number;
  readonly #settings: Settings;
  readonly #isTrusted: (address: string, hop: number) => boolean;
  readonly #byAddress = new LRUCache<string, AddressBuckets>({ max: ADDRESSES_REMEMBERED });

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#isTrusted = compileTrust(settings.trustProxy);
    this.maxConnections = settings.maxConnections ?? connectionsWithinFileLimit();
    this.maxHandshakesPerAddress = settings.rateLimits ? HANDSHAKES_PER_ADDRESS : Infinity;
  }

  /** The client's address, as limits count it. */
  addressOf(request: IncomingMessage): string {
    return networkOf(proxyaddr(request, this.#isTrusted));
  }

  isLoadToken(token: unknown): boolean {
    const { loadToken } = this.#settings;
    if (loadToken === undefined || typeof token !== "string") return false;
    return timingSafeEqual(hash("sha256", token, "buffer"), hash("sha256", loadToken, "buffer"));
  }

  limiterFor(request: IncomingMessage, isLoadTest = false): RateLimiter {
    if (isLoadTest || !this.#settings.rateLimits) return UNLIMITED;
    const network = this.addressOf(request);
    const buckets = this.#byAddress.get(network) ?? new AddressBuckets();
    this.#byAddress.set(network, buckets);
    return new TokenBucketLimiter(buckets);
  }
}

/** Either how many proxies stand in front, or their addresses. */
function compileTrust(trusted: string[]): (address: string, hop: number) => boolean {
  const [hops = ""] = trusted;
  if (trusted.length === 1 && /^\d+$/.test(hops)) return (_, hop) => hop < Number(hops);
  try {
    const isTrusted = proxyaddr.compile(trusted);
    return (address, hop) => isTrusted(withoutPort(address), hop);
  } catch (error) {
    const expected = 'a number of proxies, or addresses such as "loopback" and "10.0.0.0/8"';
    throw new StartError(`--trust-proxy takes ${expected}: ${(error as Error).message}.`);
  }
}

/** Some proxies add the port. The address is missing if the socket has already closed. */
function withoutPort(address: string | undefined): string {
  return address?.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, "$1$3") ?? "";
}

/** One IPv6 customer has a whole /64. */
export function networkOf(address: string | undefined): string {
  const bare = withoutPort(address);
  if (!ipaddr.isValid(bare)) return "unknown";
  const parsed = ipaddr.process(bare);
  return parsed instanceof ipaddr.IPv6
    ? new ipaddr.IPv6([...parsed.parts.slice(0, 4), 0, 0, 0, 0]).toString()
    : parsed.toString();
}

function connectionsWithinFileLimit(): number {
  interface Report {
    userLimits?: { open_files?: { soft: number | string } };
  }
  // Otherwise the report looks up the name of every open socket's peer.
  Object.assign(process.report, { excludeNetwork: true });
  const limit = (process.report.getReport() as Report).userLimits?.open_files?.soft;
  return typeof limit === "number"
    ? Math.max(limit - SPARE_FILES, Math.floor(limit / 2))
    : Infinity;
}
