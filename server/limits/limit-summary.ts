/** Tells the log, once a minute, which addresses have met which limits. */
import type { Logger } from "pino";
import type { Refusal } from "../../shared/core/result.ts";

const EVERY_MS = 60_000;
const NAMED = 5;
const MAX_COUNTED = 10_000;

export class LimitSummary {
  readonly #logger: Logger;
  readonly #counts = new Map<string, { address: string; limit: string; count: number }>();
  readonly #timer = setInterval(() => this.#write(), EVERY_MS).unref();
  #total = 0;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** Takes any refusal. */
  note(address: string, { code, details }: Refusal): void {
    if (code !== "rate-limited" && code !== "banned") return;
    const limit = code === "banned" ? code : (details?.cause ?? code);
    const key = `${address} ${limit}`;
    const counted = this.#counts.get(key) ?? { address, limit, count: 0 };
    counted.count++;
    this.#total++;
    if (this.#counts.size < MAX_COUNTED) this.#counts.set(key, counted);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#write();
  }

  #write(): void {
    if (this.#total === 0) return;
    const most = [...this.#counts.values()].sort((a, b) => b.count - a.count).slice(0, NAMED);
    this.#logger.warn({ refusals: this.#total, most }, "Clients were limited in the last minute.");
    this.#counts.clear();
    this.#total = 0;
  }
}
