/** The rate limits of one client, as token buckets. A check gives a refusal or null. */
import type { TokenBucket } from "limiter";
import { LIMITS } from "../../shared/core/limits.ts";
import type { RateCause } from "../../shared/core/refusal-cause.ts";
import { refuse, type Refused } from "../../shared/core/result.ts";
import { fullBucket } from "../ops/full-bucket.ts";

export interface RateLimiter {
  /** The same object for all the clients at one address. */
  readonly address: object;
  chargeConnection(): Refused | null;
  chargeCommand(): Refused | null;
  chargeRequest(): Refused | null;
  chargeNewRoom(): Refused | null;
  chargeNewTournament(): Refused | null;
  /** For bytes that are about to be stored, or may be. */
  chargeStorage(bytes: number): Refused | null;
  /** Only a wrong code is charged. Once they are used up, right ones are refused too. */
  chargeCodeLookup(wasFound: boolean, by: "connection" | "request"): Refused | null;
  /** For the work queue: whether a task may begin, behind that many others of its address. */
  admitWork(tasksAhead: number): Refused | null;
  /** Runs work whose cost depends on what the client asked for, and charges the time that it took. */
  chargeCpuTime<T>(work: () => T): T;
  /** False once a client has gone on sending long after it was told to wait. */
  chargeMessage(bytes: number): boolean;
  /** Charges the address for the messages that the connection used up, or reconnecting would refill them. */
  close(): void;
}

export const UNLIMITED: RateLimiter = {
  address: {},
  chargeConnection: () => null,
  chargeCommand: () => null,
  chargeRequest: () => null,
  chargeNewRoom: () => null,
  chargeNewTournament: () => null,
  chargeStorage: () => null,
  chargeCodeLookup: () => null,
  admitWork: () => null,
  chargeCpuTime: (work) => work(),
  chargeMessage: () => true,
  close: () => undefined,
};

interface Rate {
  burst: number;
  perSecond: number;
}

const PER_CONNECTION = {
  commands: { burst: LIMITS.commandBurst, perSecond: LIMITS.commandsPerSecond },
  messages: { burst: 1000, perSecond: 250 },
  wrongCodes: { burst: 100, perSecond: 1 },
  cpuMs: { burst: 2000, perSecond: 20 },
};

/** Sized for 300 people at once. One connection alone cannot use up its address's codes or time. */
const PER_ADDRESS = {
  connections: { burst: 2000, perSecond: 20 },
  requests: { burst: 2000, perSecond: 100 },
  rooms: { burst: 1500, perSecond: 5 },
  tournaments: { burst: 60, perSecond: 1 / 300 },
  storedBytes: { burst: 128 * 2 ** 20, perSecond: 1024 },
  /** Browsers ask about each room that they remember, and many of those have expired. */
  wrongCodes: { burst: 3000, perSecond: 1 },
  /** The KiB of messages beyond each one's first. Parsing them is slow, and cannot be timed. */
  bulk: { burst: 2000, perSecond: 250 },
  cpuMs: { burst: 20_000, perSecond: 100 },
};

const MAX_TASKS_PER_ADDRESS = 1000;

const MESSAGES: Record<RateCause, string> = {
  connections: "Too many connections from your address.",
  commands: "Too many commands.",
  requests: "Too many requests from your address.",
  "new-rooms": "Too many new rooms from your address.",
  "new-tournaments": "Too many new tournaments from your address.",
  storage: "Too many large games or too much chat from your address.",
  "wrong-codes": "Too many wrong room codes from your address.",
  "processor-time": "Too much work on large fleets or long games.",
};

/** A message counts once, and once more for each KiB. */
export function weightOf(bytes: number): number {
  return 1 + Math.floor(bytes / 1024);
}

export class AddressBuckets {
  readonly connections = bucket(PER_ADDRESS.connections);
  readonly requests = bucket(PER_ADDRESS.requests);
  readonly rooms = bucket(PER_ADDRESS.rooms);
  readonly tournaments = bucket(PER_ADDRESS.tournaments);
  readonly storedBytes = bucket(PER_ADDRESS.storedBytes);
  /** Apart, so that the home page's requests about old games never keep anyone from joining one. */
  readonly wrongCodes = {
    connection: bucket(PER_ADDRESS.wrongCodes),
    request: bucket(PER_ADDRESS.wrongCodes),
  };
  readonly bulk = bucket(PER_ADDRESS.bulk);
  readonly cpuMs = bucket(PER_ADDRESS.cpuMs);
}

export class TokenBucketLimiter implements RateLimiter {
  readonly address: AddressBuckets;
  readonly #commands = bucket(PER_CONNECTION.commands);
  readonly #messages = bucket(PER_CONNECTION.messages);
  readonly #wrongCodes = bucket(PER_CONNECTION.wrongCodes);
  readonly #cpuMs = bucket(PER_CONNECTION.cpuMs);
  #isClosed = false;

  constructor(address: AddressBuckets) {
    this.address = address;
  }

  chargeConnection(): Refused | null {
    return spend(this.address.connections, "connections");
  }

  chargeCommand(): Refused | null {
    return spend(this.#commands, "commands");
  }

  chargeRequest(): Refused | null {
    return spend(this.address.requests, "requests");
  }

  chargeNewRoom(): Refused | null {
    return spend(this.address.rooms, "new-rooms");
  }

  chargeNewTournament(): Refused | null {
    return spend(this.address.tournaments, "new-tournaments");
  }

  chargeStorage(bytes: number): Refused | null {
    return spend(this.address.storedBytes, "storage", bytes);
  }

  chargeCodeLookup(wasFound: boolean, by: "connection" | "request"): Refused | null {
    const buckets = [this.#wrongCodes, this.address.wrongCodes[by]];
    const refused = checkAll(buckets, "wrong-codes");
    if (!refused && !wasFound) for (const tokens of buckets) charge(tokens, 1);
    return refused;
  }

  admitWork(tasksAhead: number): Refused | null {
    // Nobody is left to take the result, and the client may have asked again on a new connection.
    if (this.#isClosed) return refuse("unavailable");
    if (tasksAhead >= MAX_TASKS_PER_ADDRESS) return rateLimited("processor-time", 1000);
    return checkAll([this.#cpuMs, this.address.cpuMs], "processor-time");
  }

  chargeCpuTime<T>(work: () => T): T {
    const [startedAt, usedBefore] = [performance.now(), process.cpuUsage()];
    const result = work();
    const elapsedMs = performance.now() - startedAt;
    // Wall time includes other processes, and CPU time includes other threads, so take the smaller.
    const { user, system } = process.cpuUsage(usedBefore);
    const owedMs = Math.min(elapsedMs, (user + system) / 1000);
    charge(this.#cpuMs, owedMs);
    charge(this.address.cpuMs, owedMs);
    return result;
  }

  chargeMessage(bytes: number): boolean {
    const weight = weightOf(bytes);
    if (!this.#messages.tryRemoveTokens(weight)) return false;
    return weight === 1 || this.address.bulk.tryRemoveTokens(weight - 1);
  }

  close(): void {
    this.#isClosed = true;
    const { burst, perSecond } = PER_CONNECTION.messages;
    const secondsAhead = (burst - balanceOf(this.#messages)) / perSecond;
    charge(this.address.connections, Math.floor(secondsAhead * PER_ADDRESS.connections.perSecond));
  }
}

function bucket({ burst, perSecond }: Rate): TokenBucket {
  return fullBucket(burst, perSecond, 1000);
}

function balanceOf(tokens: TokenBucket): number {
  tokens.drip();
  return tokens.content;
}

/** For a cost that is known only afterwards. It may leave a debt. */
function charge(tokens: TokenBucket, count: number): void {
  tokens.content = balanceOf(tokens) - count;
}

function spend(tokens: TokenBucket, cause: RateCause, count = 1): Refused | null {
  return tokens.tryRemoveTokens(count) ? null : rateLimited(cause, msUntil(tokens, count));
}

/** Refuses unless each bucket holds a token. */
function checkAll(buckets: TokenBucket[], cause: RateCause): Refused | null {
  const waitMs = Math.max(...buckets.map((tokens) => msUntil(tokens, 1)));
  return waitMs > 0 ? rateLimited(cause, waitMs) : null;
}

/** How long the bucket takes to hold that many tokens, if nobody else draws on it. */
function msUntil(tokens: TokenBucket, count: number): number {
  return Math.ceil(((count - balanceOf(tokens)) * tokens.interval) / tokens.tokensPerInterval);
}

function rateLimited(cause: RateCause, waitMs: number): Refused {
  return refuse("rate-limited", `${MESSAGES[cause]} Wait a moment and try again.`, {
    cause,
    retryAfterMs: Math.max(waitMs, 1),
  });
}
