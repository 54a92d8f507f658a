/** Keeps the rounds of the latest hunts, so that a chain of rematches is counted only once. */
import type { RoundCache } from "../../../../shared/summary/match.ts";
import { fieldsOf, type Records } from "../../state/storage.ts";

const RECORD = "hunt-rounds";
const KEPT_ROOMS = 50;

export function openRoundCache(records: Records): RoundCache {
  const read = (): Record<string, unknown> => fieldsOf(records.read(RECORD).rounds);
  return {
    get(code) {
      const round = read()[code];
      return round === 1 || round === 2 ? round : undefined;
    },
    set(code, round) {
      const kept = Object.entries(read()).slice(1 - KEPT_ROOMS);
      records.write(RECORD, { rounds: { ...Object.fromEntries(kept), [code]: round } });
    },
  };
}
