/** A fleet's lengths, for a sentence. */
import type { FleetRules } from "./fleet.ts";
import { longestFirst } from "./ship.ts";

const MOST_LISTED_SINGLY = 12;

/** Lengths as a sentence lists them: `5, 4, 3`, or for a large fleet `5 (×100), 4 (×2), 3`. */
export function listLengths(fleet: FleetRules["fleet"]): string {
  if (fleet === "any") return "any length";
  const lengths = longestFirst(fleet);
  if (lengths.length <= MOST_LISTED_SINGLY) return lengths.join(", ");
  const groups = [...new Set(lengths)].map((length) => {
    const count = lengths.filter((other) => other === length).length;
    return count === 1 ? length : `${length} (×${count})`;
  });
  return groups.join(", ");
}
