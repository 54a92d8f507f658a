/** Gives each entrant a name that no other has. */
import { LIMITS } from "../core/limits.ts";
import { pick, type Random } from "../game/random.ts";

const QUALITIES =
  `Bold Brave Bright Calm Clever Daring Eager Gentle Happy Jolly Keen Kind Lively Lucky
  Merry Mighty Nimble Noble Quick Quiet Sunny Swift Wise Witty`.split(/\s+/);
const ANIMALS =
  `Albatross Crab Dolphin Gannet Gull Heron Lobster Manta Marlin Narwhal Octopus Orca Osprey
  Otter Pelican Penguin Puffin Salmon Seahorse Seal Squid Starfish Tern Turtle`.split(/\s+/);
const DRAWS = 20;

/** With no `typed` name, one is made up. A name that is taken gets a number. */
export function freeName(
  typed: string | undefined,
  taken: Iterable<string>,
  random: Random,
): string {
  const keys = new Set(Array.from(taken, keyOf));
  const generate = (): string => `${pick(QUALITIES, random)} ${pick(ANIMALS, random)}`;
  const wanted = typed === undefined ? Array.from({ length: DRAWS }, generate) : [typed.trim()];
  const free = wanted.find((name) => !keys.has(keyOf(name)));
  if (free !== undefined) return free;
  for (let number = 2; ; number++) {
    const suffix = ` ${number}`;
    const stem = Array.from(wanted[0] ?? "").slice(0, LIMITS.nameCharacters - suffix.length);
    if (!keys.has(keyOf(stem.join("") + suffix))) return stem.join("") + suffix;
  }
}

export function isSameName(a: string | null, b: string): boolean {
  return a !== null && keyOf(a) === keyOf(b);
}

function keyOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
}
