/** The rate limits of one client, as token buckets. A check gives a refusal or null. */
import { TokenBucket } from "limiter";
import { LIMITS } from "../../shared/core/limits.ts";
import type { RateCause } from "../../shared/core/refusal-cause.ts";
import { refuse, type Refused } from "../../shared/core/result.ts";

export interface RateLimiter {
  chargeConnection(): Refused | null;
  chargeCommand(): Refused | null;
  chargeRequest(): Refused | null;
  chargeNewRoom(): Refused | null;
  /** Only a wrong code is charged. Once they are used up, right ones are refused too. */
  chargeCodeLookup(wasFound: boolean): Refused | null;
  /** Ask right before `chargeCpuTime`, with no wait between, or a whole burst would pass at once. */
  checkCpuBudget(): Refused | null;
  /** Runs work whose cost depends on what the client asked for, and charges the time that it took. */
  chargeCpuTime<T>(work: () => T): T;
  /** False once a client has gone on sending long after it was told to wait. */
  chargeMessage(bytes: number): boolean;
  /** Charges the address for the messages that the connection used up, or reconnecting would refill them. */
  close(): void;
}

export const UNLIMITED: RateLimiter = {
  chargeConnection: () => null,
  chargeCommand: () => null,
  chargeRequest: () => null,
  chargeNewRoom: () => null,
  chargeCodeLookup: () => null,
  checkCpuBudget: () => null,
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
  cpuMs: { burst: 100, perSecond: 20 },
};

/** Sized for a school. One connection alone cannot use up its address's time. */
const PER_ADDRESS = {
  connections: { burst: 2000, perSecond: 20 },
  requests: { burst: 2000, perSecond: 100 },
  rooms: { burst: 600, perSecond: 2 },
  wrongCodes: { burst: 300, perSecond: 1 },
  /** The KiB of messages beyond each one's first. Parsing them is slow, and cannot be timed. */
  bulk: { burst: 2000, perSecond: 250 },
  cpuMs: { burst: 500, perSecond: 50 },
};

/** Enough for anything in an ordinary game, so that any number of those stay within the budget. */
const FREE_MS = 1;

const MESSAGES: Record<RateCause, string> = {
  connections: "Too many connections from your address.",
  commands: "Too many commands.",
  requests: "Too many requests from your address.",
  "new-rooms": "Too many new rooms from your address.",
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
  readonly wrongCodes = bucket(PER_ADDRESS.wrongCodes);
  readonly bulk = bucket(PER_ADDRESS.bulk);
  readonly cpuMs = bucket(PER_ADDRESS.cpuMs);
}

export class TokenBucketLimiter implements RateLimiter {
  readonly #address: AddressBuckets;
  readonly #commands = bucket(PER_CONNECTION.commands);
  readonly #messages = bucket(PER_CONNECTION.messages);
  readonly #cpuMs = bucket(PER_CONNECTION.cpuMs);

  constructor(address: AddressBuckets) {
    this.#address = address;
  }

  chargeConnection(): Refused | null {
    return spend(this.#address.connections, "connections");
  }

  chargeCommand(): Refused | null {
    return spend(this.#commands, "commands");
  }

  chargeRequest(): Refused | null {
    return spend(this.#address.requests, "requests");
  }

  chargeNewRoom(): Refused | null {
    return spend(this.#address.rooms, "new-rooms");
  }

  chargeCodeLookup(wasFound: boolean): Refused | null {
    const { wrongCodes } = this.#address;
    if (!wasFound) return spend(wrongCodes, "wrong-codes");
    return balanceOf(wrongCodes) >= 1 ? null : rateLimited("wrong-codes", msUntil(wrongCodes, 1));
  }

  checkCpuBudget(): Refused | null {
    if (balanceOf(this.#cpuMs) > 0 && balanceOf(this.#address.cpuMs) > 0) return null;
    const waitMs = Math.max(msUntil(this.#cpuMs, 1), msUntil(this.#address.cpuMs, 1));
    return rateLimited("processor-time", waitMs);
  }

  chargeCpuTime<T>(work: () => T): T {
    const [startedAt, usedBefore] = [performance.now(), process.cpuUsage()];
    const result = work();
    const elapsedMs = performance.now() - startedAt;
    if (elapsedMs <= FREE_MS) return result;
    // Wall time includes other processes, and CPU time includes other threads, so take the smaller.
    const { user, system } = process.cpuUsage(usedBefore);
    const owedMs = Math.max(Math.min(elapsedMs, (user + system) / 1000) - FREE_MS, 0);
    charge(this.#cpuMs, owedMs);
    charge(this.#address.cpuMs, owedMs);
    return result;
  }

  chargeMessage(bytes: number): boolean {
    const weight = weightOf(bytes);
    if (!this.#messages.tryRemoveTokens(weight)) return false;
    return weight === 1 || this.#address.bulk.tryRemoveTokens(weight - 1);
  }

  close(): void {
    const { burst, perSecond } = PER_CONNECTION.messages;
    const secondsAhead = (burst - balanceOf(this.#messages)) / perSecond;
    charge(this.#address.connections, Math.floor(secondsAhead * PER_ADDRESS.connections.perSecond));
  }
}

function bucket({ burst, perSecond }: Rate): TokenBucket {
  const full = new TokenBucket({ bucketSize: burst, tokensPerInterval: perSecond, interval: 1000 });
  full.content = burst;
  return full;
}

function balanceOf(tokens: TokenBucket): number {
  tokens.drip();
  return tokens.content;
}

/** For a cost that is known only afterwards. It may leave a debt. */
function charge(tokens: TokenBucket, count: number): void {
  tokens.content = balanceOf(tokens) - count;
}

function spend(tokens: TokenBucket, cause: RateCause): Refused | null {
  return tokens.tryRemoveTokens(1) ? null : rateLimited(cause, msUntil(tokens, 1));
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
