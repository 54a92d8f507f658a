/** A map whose values expire, as Redis keys do. */
import { Clock } from "../ops/clock.ts";

const SWEEP_EVERY_MS = 60_000;

/** Writing sweeps it, so it needs no timer and cannot grow without shedding what has expired. */
export class ExpiringMap<Value> {
  readonly #items = new Map<string, { value: Value; expiresAt: number }>();
  readonly #clock = new Clock();
  #sweptAt = this.#clock.now();

  get(key: string): Value | undefined {
    const item = this.#items.get(key);
    return item && item.expiresAt > this.#clock.now() ? item.value : undefined;
  }

  set(key: string, value: Value, ttlMs: number): void {
    const now = this.#clock.now();
    this.#items.set(key, { value, expiresAt: now + ttlMs });
    if (now - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = now;
    for (const [each, { expiresAt }] of this.#items) if (expiresAt <= now) this.#items.delete(each);
  }

  entries(): [key: string, value: Value][] {
    const live = [...this.#items].filter(([, { expiresAt }]) => expiresAt > this.#clock.now());
    return live.map(([key, { value }]) => [key, value]);
  }

  delete(key: string): void {
    this.#items.delete(key);
  }
}
