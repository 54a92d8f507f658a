import { expect, test } from "vitest";
import { shipChances } from "../../../shared/bots/chances.ts";
import { createBoard, fireAt, shipAt, untriedCells } from "../../../shared/game/board.ts";
import { cellIndex, isOnBoard, neighboursOf } from "../../../shared/game/cell.ts";
import { randomFleet } from "../../../shared/game/placement.ts";
import { seededRandom, shuffled } from "../../../shared/game/random.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { valueOf } from "../../support/simulation.ts";
import { cell, seeds } from "../scenes.ts";

/** What is known of a random fleet after so many random shots. */
function afterShots(size, lengths, touching, count, seed) {
  const random = seededRandom(seed);
  const board = createBoard(size, valueOf(randomFleet({ size, fleet: lengths, touching }, random)));
  const cells = shuffled(untriedCells(board), random).slice(0, count);
  const shots = cells.map((cell, seq) => ({
    ...cell,
    seq,
    auto: false,
    result: fireAt(board, cell),
  }));
  const sunk = shots.filter((shot) => shot.result === "sunk").map((shot) => shipAt(board, shot));
  return { size, touching, lengths, shots, sunk };
}

/** The true chances, from a list of every fleet that agrees with what is known. */
function enumerate({ size, touching, lengths, shots, sunk }) {
  const indexOf = (cell) => cellIndex(cell, size);
  const results = new Map(shots.map((shot) => [indexOf(shot), shot.result]));
  const hits = shots.filter((shot) => shot.result !== "miss").map(indexOf);
  const outline = (cells) => ({
    own: cells.map(indexOf),
    near: new Set(
      [...cells, ...(touching ? [] : cells.flatMap((c) => neighboursOf(c, size)))].map(indexOf),
    ),
  });
  const afloat = [...lengths];
  for (const { length } of sunk) afloat.splice(afloat.indexOf(length), 1);
  const options = afloat.map((length) =>
    untriedCells(createBoard(size, []))
      .flatMap((cell) => ["E", "S"].map((direction) => cellsOf({ ...cell, direction, length })))
      .filter((cells) =>
        cells.every((c) => isOnBoard(c, size) && results.get(indexOf(c)) !== "miss"),
      )
      .filter((cells) => cells.some((cell) => !results.has(indexOf(cell))))
      .map(outline),
  );
  const counts = Array(size * size).fill(0);
  let fleets = 0;
  const extend = (placed, [choices, ...rest]) => {
    if (choices) {
      for (const next of choices) {
        const fits = placed.every(({ near }) => !next.own.some((cell) => near.has(cell)));
        if (fits) extend([...placed, next], rest);
      }
    } else if (hits.every((hit) => placed.some(({ own }) => own.includes(hit)))) {
      fleets++;
      for (const { own } of placed) for (const cell of own) counts[cell]++;
    }
  };
  extend(sunk.map(cellsOf).map(outline), options);
  return counts.map((count, cell) => (results.has(cell) ? 0 : count / fleets));
}

const NO_COUNTING = -1;

function errorsOf(knowledge, maxSteps?) {
  const { chances } = shipChances(knowledge, maxSteps);
  return enumerate(knowledge).map((exact, cell) => Math.abs(exact - chances[cell]));
}

test.each([
  [[3, 2], true],
  [[3, 3], true],
  [[4, 1], false],
  [[2, 2], false],
])("the chances for two ships of %j are exact, touching: %s", (lengths, touching) => {
  for (const seed of seeds(22)) {
    const errors = errorsOf(afterShots(5, lengths, touching, seed, seed));
    expect(Math.max(...errors)).toBeLessThan(1e-6);
  }
});

test.each([true, false])("the estimates for three ships are close, touching: %s", (touching) => {
  const errors = seeds(20).flatMap((n) =>
    errorsOf(afterShots(6, [4, 3, 2], touching, n + 3, n), NO_COUNTING),
  );
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.01);
  expect(Math.max(...errors)).toBeLessThan(0.12);
});

test.each([
  [10, 1, 45],
  [14, 4, 60],
  [100, 100, 3000],
])("on a board of %i the chances add up to the ship cells left", (size, copies, count) => {
  const lengths = Array(copies).fill([5, 4, 3, 3, 2]).flat();
  const knowledge = afterShots(size, lengths, true, count, 1);
  const left = copies * 17 - knowledge.shots.filter((shot) => shot.result !== "miss").length;
  const { chances } = shipChances(knowledge);

  expect(chances.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
  expect(chances.reduce((sum, chance) => sum + chance) / left).toBeCloseTo(1, 1);
});

test.each([
  [5, [5, 4, 3, 3, 2], true, 16],
  [5, [2, 2, 2, 1], true, 16],
  [5, [3, 2, 1, 1], false, 12],
  [6, [4, 3, 2], false, 24],
])("on a board of %i, counting %j agrees with brute force", (size, lengths, touching, most) => {
  for (let count = 4; count <= most; count += 2) {
    const knowledge = afterShots(size, lengths, touching, count, count);
    expect(shipChances(knowledge).isEstimate).toBe(false);
    expect(Math.max(...errorsOf(knowledge))).toBeLessThan(1e-12);
  }
});

test("a miss and three hits on a crowded board leave B4 a chance of 86%", () => {
  const shots = ["A2", "C4", "D4", "E4"].map((name, seq) => {
    return { ...cell(name), seq, auto: false, result: name === "A2" ? "miss" : "hit" };
  });
  const knowledge = { size: 5, touching: true, lengths: [5, 4, 3, 3, 2], shots, sunk: [] };
  const { chances, isEstimate } = shipChances(knowledge);

  expect(isEstimate).toBe(false);
  expect(chances[cellIndex(cell("B4"), 5)]).toBeCloseTo(0.86, 2);
  expect(Math.max(...errorsOf(knowledge))).toBeLessThan(1e-12);
});

test.each([true, false])("an estimate claims no false certainty, touching: %s", (touching) => {
  for (const seed of seeds(40)) {
    const lengths = touching ? [5, 4, 3, 3, 2] : [3, 2, 2, 1];
    const knowledge = afterShots(5, lengths, touching, 2 + (seed % 12), seed);
    const [exact, estimate] = [shipChances(knowledge), shipChances(knowledge, NO_COUNTING)];

    expect([exact.isEstimate, estimate.isEstimate]).toEqual([false, true]);
    expect(Math.max(...estimate.chances)).toBeLessThanOrEqual(0.99);
    expect(
      exact.chances.filter((truth, at) => truth > 0 && estimate.chances[at] === 0),
    ).toHaveLength(0);
  }
});

test("the opening of a classic game is an estimate", () => {
  expect(shipChances(afterShots(10, [5, 4, 3, 3, 2], true, 3, 1)).isEstimate).toBe(true);
});
