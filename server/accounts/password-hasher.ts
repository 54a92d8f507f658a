/** Hashes passwords with scrypt, off the event loop, in a bounded queue that addresses take turns in. */
import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { availableParallelism } from "node:os";
import { Mutex, Semaphore } from "async-mutex";
import { accept, refuse, type Result } from "../../shared/core/result.ts";

/** 32 MiB for each hash. The cost is stored with the hash, so a later release can raise it. */
const COST = { N: 2 ** 15, r: 8, p: 1 };
const MAX_MEMORY_BYTES = 256 * 2 ** 20;
const [SALT_BYTES, KEY_BYTES] = [16, 32];

/** A core is left for the games, and two of libuv's four threads for files and compression. */
const PARALLEL_HASHES = Math.min(Math.max(availableParallelism() - 1, 1), 2);

export class PasswordHasher {
  readonly #limits: { total: number; perAddress: number };
  readonly #threads = new Semaphore(PARALLEL_HASHES);
  /** An address hashes one password at a time, so a stranger waits for one hash of each address. */
  readonly #byAddress = new Map<string, { turn: Mutex; queued: number }>();
  #queued = 0;

  constructor(limits = { total: 1000, perAddress: 400 }) {
    this.#limits = limits;
  }

  async hash(address: string, password: string): Promise<Result<string>> {
    const salt = randomBytes(SALT_BYTES).toString("base64url");
    const key = await this.#inTurn(address, () => deriveKey(password, salt, COST));
    if (!key.ok) return key;
    return accept(
      ["scrypt", COST.N, COST.r, COST.p, salt, key.value.toString("base64url")].join("$"),
    );
  }

  async verify(address: string, password: string, hash: string): Promise<Result<boolean>> {
    const [, N, r, p, salt = "", expected = ""] = hash.split("$");
    const cost = { N: Number(N), r: Number(r), p: Number(p) };
    const key = await this.#inTurn(address, () => deriveKey(password, salt, cost));
    return key.ok ? accept(timingSafeEqual(key.value, Buffer.from(expected, "base64url"))) : key;
  }

  async #inTurn(address: string, work: () => Promise<Buffer>): Promise<Result<Buffer>> {
    const own = this.#byAddress.get(address) ?? { turn: new Mutex(), queued: 0 };
    if (this.#queued >= this.#limits.total || own.queued >= this.#limits.perAddress) {
      const message = "Too many people are signing in at once. Try again in a moment.";
      return refuse("rate-limited", message, { cause: "password-queue", retryAfterMs: 5000 });
    }
    this.#byAddress.set(address, own);
    own.queued++;
    this.#queued++;
    try {
      return accept(await own.turn.runExclusive(() => this.#threads.runExclusive(work)));
    } finally {
      this.#queued--;
      if (--own.queued === 0) this.#byAddress.delete(address);
    }
  }
}

/** Normalized, because keyboards differ in how they type an accent. */
function deriveKey(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: MAX_MEMORY_BYTES };
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, KEY_BYTES, options, (error, key) => {
      if (error) reject(error);
      else resolve(key);
    });
  });
}
