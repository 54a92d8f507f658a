/** What one client may still do. A check gives a refusal or null. */
import { TokenBucket } from "limiter";
import { LIMITS } from "../../shared/core/limits.ts";
import { refuse, type Refused } from "../../shared/core/result.ts";

export interface Allowance {
  connection(): Refused | null;
  command(): Refused | null;
  request(): Refused | null;
  newRoom(): Refused | null;
  /** Only a wrong code is charged. Once they are used up, right ones are refused too. */
  guess(wasRight: boolean): Refused | null;
  /** Ask right before `timed`, with no wait between, or a whole burst would pass at once. */
  overtime(): Refused | null;
  /** Runs work whose cost depends on what the client asked for, and charges the time that it took. */
  timed<T>(work: () => T): T;
  /** False once a client has gone on sending long after it was told to wait. */
  message(bytes: number): boolean;
  /** The address pays for what the connection had not yet earned, or reconnecting would be a refill. */
  close(): void;
}

export const UNLIMITED: Allowance = {
  connection: () => null,
  command: () => null,
  request: () => null,
  newRoom: () => null,
  guess: () => null,
  overtime: () => null,
  timed: (work) => work(),
  message: () => true,
  close: () => undefined,
};

interface Rate {
  burst: number;
  perSecond: number;
}

const PER_CONNECTION = {
  commands: { burst: LIMITS.commandBurst, perSecond: LIMITS.commandsPerSecond },
  messages: { burst: 1000, perSecond: 250 },
  timeMs: { burst: 100, perSecond: 20 },
};

/** Sized for a school. One connection alone cannot use up its address's time. */
const PER_ADDRESS = {
  connections: { burst: 2000, perSecond: 20 },
  requests: { burst: 2000, perSecond: 100 },
  rooms: { burst: 600, perSecond: 2 },
  wrongCodes: { burst: 300, perSecond: 1 },
  /** What messages weigh beyond their first KiB. Parsing it is dear, and cannot be timed. */
  bulk: { burst: 2000, perSecond: 250 },
  timeMs: { burst: 500, perSecond: 50 },
};

/** Enough for anything in an ordinary game, so that a crowd of those never runs out of time. */
const FREE_MS = 1;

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
  readonly timeMs = bucket(PER_ADDRESS.timeMs);
}

export class LimitedAllowance implements Allowance {
  readonly #address: AddressBuckets;
  readonly #commands = bucket(PER_CONNECTION.commands);
  readonly #messages = bucket(PER_CONNECTION.messages);
  readonly #timeMs = bucket(PER_CONNECTION.timeMs);

  constructor(address: AddressBuckets) {
    this.#address = address;
  }

  connection(): Refused | null {
    return spend(this.#address.connections, "Too many connections from your address.");
  }

  command(): Refused | null {
    return spend(this.#commands, "Too many commands.");
  }

  request(): Refused | null {
    return spend(this.#address.requests, "Too many requests from your address.");
  }

  newRoom(): Refused | null {
    return spend(this.#address.rooms, "Too many new rooms from your address.");
  }

  guess(wasRight: boolean): Refused | null {
    const { wrongCodes } = this.#address;
    const complaint = "Too many wrong room codes from your address.";
    if (!wasRight) return spend(wrongCodes, complaint);
    return balanceOf(wrongCodes) >= 1 ? null : slowDown(complaint);
  }

  overtime(): Refused | null {
    if (balanceOf(this.#timeMs) > 0 && balanceOf(this.#address.timeMs) > 0) return null;
    return slowDown("Too much work on large fleets or long games.");
  }

  timed<T>(work: () => T): T {
    const [startedAt, usedBefore] = [performance.now(), process.cpuUsage()];
    const result = work();
    const elapsedMs = performance.now() - startedAt;
    if (elapsedMs <= FREE_MS) return result;
    // The clock also counts other programs' turns, and the processor's time counts other threads.
    const { user, system } = process.cpuUsage(usedBefore);
    const owedMs = Math.max(Math.min(elapsedMs, (user + system) / 1000) - FREE_MS, 0);
    charge(this.#timeMs, owedMs);
    charge(this.#address.timeMs, owedMs);
    return result;
  }

  message(bytes: number): boolean {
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

function spend(tokens: TokenBucket, complaint: string): Refused | null {
  return tokens.tryRemoveTokens(1) ? null : slowDown(complaint);
}

function slowDown(complaint: string): Refused {
  return refuse("rate-limited", `${complaint} Wait a moment and try again.`);
}
