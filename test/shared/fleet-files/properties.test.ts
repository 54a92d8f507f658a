import { expect, test } from "vitest";
import { readFleetFile } from "../../../shared/fleet-files/read.ts";
import { findFleetFault } from "../../../shared/game/fleet.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { pick, seededRandom } from "../../../shared/game/random.ts";
import { normaliseShip } from "../../../shared/game/ship.ts";
import fc from "fast-check";
import { brief, CLASSIC, FORMS, SAVINGS, viewShips } from "./forms.ts";
import { GRID_LAYOUTS, LIST_LAYOUTS } from "./layouts.ts";

const fleetOf = (seed, rules = CLASSIC) =>
  randomFleet(rules, seededRandom(seed)).value.map(normaliseShip);
const seeds = (count) => Array.from({ length: count }, (_, at) => at + 1);

test.each(Object.keys(FORMS))("a fleet written as %s is read back, however it is saved", (form) => {
  for (const seed of seeds(15)) {
    const ships = fleetOf(seed);
    for (const [saving, save] of Object.entries(SAVINGS)) {
      const read = readFleetFile(save(FORMS[form](ships)));
      // Two ships of three cells, side by side or corner to end, may fit together in another way.
      if (form === "view ships" && read.error?.details.cause === "ambiguous") continue;
      expect(read.error ?? brief(read.value.ships), `${seed}, ${saving}`).toEqual(brief(ships));
      expect(read.value.size).toBe(10);
    }
  }
});

const LAYOUTS = [...LIST_LAYOUTS, ...GRID_LAYOUTS];

test("a fleet in every layout, labelling and separator is read back, with a title or without", () => {
  const wrong = LAYOUTS.flatMap(({ name, write }, index) =>
    seeds(6).flatMap((seed) => {
      const ships = fleetOf(index * 6 + seed);
      const lines = write(ships);
      // Under a title, an empty first line may be a gap or a row of water.
      const title = seed % 2 === 0 && lines[0] !== "" ? ["My fleet"] : [];
      const read = readFleetFile([...title, ...lines, ""].join("\n"));
      const found = read.error?.message ?? brief(read.value.ships).join();
      return found === brief(ships).join() ? [] : `${name}, seed ${seed}: ${found}`;
    }),
  );
  expect(wrong).toEqual([]);
});

/** Each spoils one word of a line, or its end, as a slip of the hand does. */
const SLIPS = [
  (word) => `${word}?`,
  (word) => `q${word}`,
  (word) => `${word}x${word}`,
  () => "oops",
  () => "?",
];
const LIST_SLIPS = [...SLIPS, () => "", (word) => word.slice(1)];

test("a file with one line spoilt never loads with a ship fewer, nor as another fleet after a typo", () => {
  const random = seededRandom(2);
  const misread = LAYOUTS.flatMap(({ write }, index) => {
    const isList = index < LIST_LAYOUTS.length;
    return seeds(isList ? 60 : 6).flatMap((seed) => {
      const ships = fleetOf(index + seed);
      const lines = write(ships);
      // The first lines are the ones that could pass for a title.
      const at = seed % 2 === 0 ? pick([0, 1], random) : pick([...lines.keys()], random);
      const words = [...lines[at].matchAll(/[\w.~]+/g)];
      if (words.length < 2) return [];
      const { 0: word, index: start } = pick(words, random);
      const slip = pick(isList ? LIST_SLIPS : SLIPS, random);
      lines[at] = lines[at].slice(0, start) + slip(word) + lines[at].slice(start + word.length);
      const read = readFleetFile(lines.join("\n"));
      if (!read.ok) return [];
      // A list that loses a whole cell at the end of a ship may just hold a shorter ship.
      const isSame = SLIPS.includes(slip)
        ? brief(read.value.ships).join() === brief(ships).join()
        : read.value.ships.length === ships.length;
      return isSame ? [] : lines.join("\n");
    });
  });
  expect(misread).toEqual([]);
});

test.each([5, 11, 27, 100])("a crowded `view ships` of size %i is never misread", (size) => {
  const fleet = seeds(Math.min(Math.floor(size ** 2 / 9), 400)).map((at) => 2 + (at % 4));
  const reads = seeds(10).map((seed) => {
    const ships = fleetOf(seed, { size, fleet, touching: true });
    const read = readFleetFile(viewShips(ships, size));
    if (read.ok) expect([read.value.size, brief(read.value.ships)]).toEqual([size, brief(ships)]);
    else expect(read.error.message).toMatch(/in two ways/);
    return read.ok;
  });
  expect(reads).toContain(true);
});

test("a grid of one mark gives the room's fleet or a message, never another fleet", () => {
  const reads = seeds(300).map((seed) => {
    const ships = fleetOf(seed);
    const read = readFleetFile(FORMS["packed grid"](ships).replace(/\w/g, "#"), CLASSIC);
    if (read.ok) expect(brief(read.value.ships), String(seed)).toEqual(brief(ships));
    return read.ok;
  });
  expect(reads.filter(Boolean).length).toBeGreaterThan(200);
});

test("a ship list with one wrong character is never read as a fleet of other ships", () => {
  const random = seededRandom(1);
  for (const seed of seeds(1000)) {
    const ships = fleetOf(seed % 20);
    const text = [...FORMS["ship list"](ships)];
    text[pick([...text.keys()], random)] = pick([..."xq?._~"], random);
    const read = readFleetFile(text.join(""));
    if (read.ok) expect(brief(read.value.ships), text.join("")).toEqual(brief(ships));
  }
});

function expectFleetOrMessage(content) {
  const read = readFleetFile(content);
  if (read.ok) {
    expect(
      findFleetFault(read.value.ships, { size: read.value.size, fleet: "any", touching: true }),
    ).toBeNull();
  } else {
    expect(read.error).toMatchObject({
      code: "bad-file",
      message: expect.stringMatching(/^\P{Cc}{10,250}$/u),
    });
  }
}

test("arbitrary bytes give a fleet or a message", () => {
  const characters = fc.constantFrom(...'01239 \n\n\t,;|.-#XADWEh"[]{}:');
  const content = fc.oneof(
    fc.uint8Array({ size: "medium" }),
    fc.string({ unit: characters, size: "medium" }),
  );
  fc.assert(fc.property(content, expectFleetOrMessage), { seed: 1, numRuns: 3000 });
});

test("a damaged file gives a fleet or a message", () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.nat(3),
    fc.array(fc.integer({ min: 9, max: 160 }), { maxLength: 2 }),
  );
  const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
  const damaged = fc.property(fc.constantFrom(...Object.values(FORMS)), edits, (write, changes) => {
    const bytes = [...Buffer.from(write(fleetOf(1)))];
    for (const [at, cut, added] of changes) bytes.splice(at % bytes.length, cut, ...added);
    expectFleetOrMessage(Uint8Array.from(bytes));
  });
  fc.assert(damaged, { seed: 1, numRuns: 3000 });
});

test.each(["[", "\n", "X\n", ",", "#", "1 ", '{"', `${"D".repeat(99)}\n`])(
  "64 KiB of %j gives a message",
  (piece) => {
    expect(readFleetFile(piece.repeat(65_536 / piece.length)).error.code).toBe("bad-file");
  },
);
