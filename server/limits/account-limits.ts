/** The limits on signing up, guessing passwords, exporting and reporting. Each node keeps its own. */
import type { TokenBucket } from "limiter";
import { LRUCache } from "lru-cache";
import type { AccountRateCause } from "../../shared/core/refusal-cause.ts";
import { refuse, type Refused } from "../../shared/core/result.ts";
import { fullBucket } from "../ops/full-bucket.ts";

/** An address's allowances are sized for a school. */
const RATES = {
  signUps: { burst: 600, everyMs: 10_000 },
  exports: { burst: 10, everyMs: 60_000 },
  reportsOfAddress: { burst: 300, everyMs: 60_000 },
  reportsOfPlayer: { burst: 10, everyMs: 300_000 },
  guessesOfAddress: { burst: 1000, everyMs: 1000 },
  guessesOfNameAtAddress: { burst: 10, everyMs: 30_000 },
  guessesOfName: { burst: 50, everyMs: 30_000 },
};

const BUCKETS_REMEMBERED = 100_000;

export class AccountLimits {
  readonly #isOn: boolean;
  readonly #buckets = new LRUCache<string, TokenBucket>({ max: BUCKETS_REMEMBERED });

  constructor(isOn: boolean) {
    this.#isOn = isOn;
  }

  chargeSignUp(address: string): Refused | null {
    const message = "Too many new accounts from your address.";
    return this.#spend([this.#bucket("signUps", address)], "sign-ups", message);
  }

  chargeExport(account: string): Refused | null {
    return this.#spend([this.#bucket("exports", account)], "exports", "Too many exports.");
  }

  chargeReport(address: string, player: string): Refused | null {
    const buckets = [
      this.#bucket("reportsOfAddress", address),
      this.#bucket("reportsOfPlayer", player),
    ];
    return this.#spend(buckets, "reports", "Too many reports.");
  }

  /**
   * Charged before the password is checked, or guesses sent together would all pass. A name's own
   * allowance binds only the addresses that have guessed at it, so no stranger can lock it.
   */
  chargeGuess(address: string, name: string): Refused | null {
    const [ofAddress, atAddress, ofName] = this.#guessBuckets(address, name);
    const isFirstGuess = atAddress.content >= atAddress.bucketSize;
    const binding = isFirstGuess ? [ofAddress, atAddress] : [ofAddress, atAddress, ofName];
    const refused = this.#spend(binding, "wrong-passwords", "Too many wrong passwords.");
    if (isFirstGuess && !refused) ofName.tryRemoveTokens(1);
    return refused;
  }

  /** For a guess that was right, or was never checked. */
  refundGuess(address: string, name: string): void {
    for (const bucket of this.#guessBuckets(address, name)) {
      bucket.content = Math.min(bucket.content + 1, bucket.bucketSize);
    }
  }

  #guessBuckets(address: string, name: string): [TokenBucket, TokenBucket, TokenBucket] {
    return [
      this.#bucket("guessesOfAddress", address),
      this.#bucket("guessesOfNameAtAddress", `${address} ${name}`),
      this.#bucket("guessesOfName", name),
    ];
  }

  #bucket(rate: keyof typeof RATES, holder: string): TokenBucket {
    const key = `${rate} ${holder}`;
    let bucket = this.#buckets.get(key);
    if (!bucket) {
      const { burst, everyMs } = RATES[rate];
      bucket = fullBucket(burst, 1, everyMs);
      this.#buckets.set(key, bucket);
    }
    bucket.drip();
    return bucket;
  }

  #spend(buckets: TokenBucket[], cause: AccountRateCause, message: string): Refused | null {
    if (!this.#isOn) return null;
    const waitMs = Math.max(...buckets.map(({ content, interval }) => (1 - content) * interval));
    if (waitMs > 0) {
      const retryAfterMs = Math.ceil(waitMs);
      const advice = `Try again in ${Math.ceil(waitMs / 1000)} s.`;
      return refuse("rate-limited", `${message} ${advice}`, { cause, retryAfterMs });
    }
    for (const bucket of buckets) bucket.content--;
    return null;
  }
}
