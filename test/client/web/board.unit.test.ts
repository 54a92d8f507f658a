import { afterEach, expect, test, vi } from "vitest";
import { newShotsBetween } from "../../../client/web/board/new-shots.ts";
import { markPaths } from "../../../client/web/board/marks.ts";
import { linesInWindow } from "../../../client/web/board/navigation.ts";
import { seatPicture } from "../../../client/web/board/seat-picture.ts";
import { zoomOfKey } from "../../../client/web/board/viewport.ts";
import { cellAt, cellName, readCellName } from "../../../shared/game/cell.ts";

/** Seat 0's board after shots such as `B2 hit 7`, where the number is the event's. */
function pictureAfter(fired: string[], rules = {}, sunk = []) {
  const shots = fired.map((shot) => {
    const [name, result, seq] = shot.split(" ");
    return { ...readCellName(name), result, seq: Number(seq) };
  });
  const seats = [{ ships: null }, { shots, sunk }];
  return seatPicture(
    { rules: { size: 5, touching: true, turnRule: "single", ...rules }, seats },
    0,
  );
}

const names = (cells) => cells.map((cell) => cellName(cell, 5));

function waterOf({ marks }) {
  const water = [...marks].filter(([, mark]) => mark === "water");
  return names(water.map(([index]) => cellAt(index, 5))).sort();
}

async function preferencesFrom(stored: string) {
  const storage = { getItem: () => stored, setItem: (_, value) => (stored = value) };
  vi.stubGlobal("localStorage", storage);
  vi.resetModules();
  return { ...(await import("../../../client/web/state/preferences.ts")), stored: () => stored };
}

afterEach(() => vi.unstubAllGlobals());

test("where ships may not touch, the corners of a hit and the cells around a sunk ship are water", () => {
  const fired = ["A1 sunk 1", "B1 miss 2", "D4 hit 3"];
  const sunk = [{ row: 0, col: 0, direction: "E", length: 1 }];
  expect(waterOf(pictureAfter(fired, { touching: false }, sunk)).join()).toBe("A2,B2,C3,C5,E3,E5");
  expect(waterOf(pictureAfter(fired, {}, sunk))).toEqual([]);
});

test("the latest is the last shot, or the whole of the last salvo", () => {
  const fired = ["A1 miss 4", "A2 miss 5", "B1 miss 8", "B2 hit 9"];
  expect(names(pictureAfter(fired).latest)).toEqual(["B2"]);
  expect(names(pictureAfter(fired, { turnRule: "salvo" }).latest)).toEqual(["B1", "B2"]);
  expect(pictureAfter([], { turnRule: "salvo" }).latest).toEqual([]);
});

test("a step forward is a new shot, but a jump or a step back is not", () => {
  const fired = ["A1 miss 1", "A2 miss 2", "A3 hit 3"];
  const after = (count: number) => pictureAfter(fired.slice(0, count));
  expect(names(newShotsBetween(after(2), after(3)))).toEqual(["A3"]);
  expect(newShotsBetween(after(1), after(3))).toEqual([]);
  expect(newShotsBetween(after(3), after(2))).toEqual([]);
});

test("among 5,000 shots, one more changes one path of a hundred", () => {
  const marks = new Map(Array.from({ length: 5000 }, (_, nth) => [2 * nth, "miss"]));
  const before = markPaths({ size: 100, marks });
  const after = markPaths({ size: 100, marks: marks.set(4321, "miss") });
  expect(after).toHaveLength(100);
  expect(after.filter(({ path }, nth) => path !== before[nth].path)).toHaveLength(1);
});

test("the whole-board view fills each searched cell, and tells hits from misses", () => {
  const paths = markPaths(pictureAfter(["A1 miss 1", "B1 hit 2"]), true);
  expect(paths.map(({ shape, path }) => [shape, path])).toEqual([
    ["searched-cell", "M20 20m-20-20h40v40h-40z"],
    ["hit-cell", "M60 20m-20-20h40v40h-40z"],
  ]);
});

test("the zoom keys go by their place on a keyboard that types another script", () => {
  expect(zoomOfKey({ key: "\u0e0a", code: "Equal" })).toBe(
    zoomOfKey({ key: "+", code: "BracketRight" }),
  );
  expect(zoomOfKey({ key: "\u0e02", code: "Minus" })).toBeLessThan(1);
  expect(zoomOfKey({ key: "\u06f0", code: "Digit0" })).toBe(0);
  expect(zoomOfKey({ key: "[", code: "Minus" })).toBeUndefined();
});

test("a grid holds every line of a small board, and the cursor's wherever the view is", () => {
  expect(linesInWindow(4, 0, 5)).toEqual([0, 1, 2, 3, 4]);
  expect(linesInWindow(99, 7, 100).slice(0, 4)).toEqual([6, 7, 8, 70]);
});

test.each(["{", "null", "[]", '{"theme":7,"sound":"yes"}'])("settings survive %s", async (text) => {
  const { preferences, setPreferences, stored } = await preferencesFrom(text);
  expect(preferences.value).toMatchObject({ theme: "system", sound: false });
  setPreferences({ theme: "dark" });
  expect(JSON.parse(stored())).toMatchObject({ version: 1, theme: "dark" });
});

test("a later release's settings are read, and never rewritten", async () => {
  const later = '{"version":2,"theme":"dark"}';
  const { preferences, setPreferences, stored } = await preferencesFrom(later);
  setPreferences({ sound: true });
  expect(preferences.value).toMatchObject({ theme: "dark", sound: true });
  expect(stored()).toBe(later);
});
