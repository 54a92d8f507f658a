/** The accounts that rated rooms play under. They are bots, so they are ranked apart, and are erased afterwards. */
import { randomInt } from "node:crypto";
import { accountApi } from "../sdk/account-api.ts";
import { newSecret } from "../sdk/secret.ts";
import { Failure } from "../terminal/failure.ts";
import type { Plan } from "./plan.ts";
import { TesterLimit } from "./preflight.ts";
import { say } from "./progress.ts";
import { MAX_RATED_ROOMS } from "./scenario.ts";
import { roomsByEntry } from "./stages.ts";

/** A server hashes two passwords at a time. */
const AT_ONCE = 2;

export class Accounts {
  readonly tokens: string[] = [];
  readonly #url: string;
  readonly #password = newSecret();

  constructor(url: string) {
    this.#url = url;
  }

  /** Makes those that the plan needs and an earlier step has not made. */
  async provideFor({ mix, rooms }: Plan, signal: AbortSignal): Promise<void> {
    const counts = roomsByEntry(mix, rooms).filter((_, at) => mix[at]?.kind === "rated");
    const rated = counts.reduce((sum, count) => sum + count, 0);
    if (rated > MAX_RATED_ROOMS) {
      throw new TesterLimit(`${rooms} rooms would have more than ${MAX_RATED_ROOMS} rated ones.`);
    }
    let missing = 2 * rated - this.tokens.length;
    if (missing > 0) say(`Signing up ${missing} accounts`);
    const outcomes = await inParallel(async () => {
      while (missing-- > 0 && !signal.aborted) await this.#signUp();
    });
    const failed = outcomes.find((outcome) => outcome.status === "rejected");
    if (failed) throw new Failure(`Cannot sign up an account: ${(failed.reason as Error).message}`);
  }

  async erase(): Promise<void> {
    let left = this.tokens.length;
    await inParallel(async () => {
      for (let token = this.tokens.pop(); token; token = this.tokens.pop()) {
        await accountApi(this.#url, { token }).erase(this.#password);
        left--;
      }
    });
    if (left > 0)
      say(`Warning: ${left} of the test's accounts, named load-…, could not be erased.`);
  }

  async #signUp(): Promise<void> {
    const api = accountApi(this.#url);
    // Digits alone, since random letters can spell a word that the server refuses.
    const name = `load-${randomInt(10 ** 12)}`;
    await api.signUp({ name, password: this.#password, bot: true });
    const { token } = await api.signIn({ name, password: this.#password, label: "Load test" });
    this.tokens.push(token);
  }
}

function inParallel(work: () => Promise<void>): Promise<PromiseSettledResult<void>[]> {
  return Promise.allSettled(Array.from({ length: AT_ONCE }, work));
}
