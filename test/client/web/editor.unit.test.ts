import fc from "fast-check";
import { expect, test } from "vitest";
import { openRecords } from "../../../client/web/state/storage.ts";
import { openDraft } from "../../../client/web/features/placing/draft.ts";
import * as edits from "../../../client/web/features/placing/editor.ts";
import * as shipActions from "../../../client/web/features/placing/ship-actions.ts";
import { afterBoardKey, afterPageKey } from "../../../client/web/features/placing/keys.ts";
import { editorPicture } from "../../../client/web/features/placing/picture.ts";
import { describeNote } from "../../../client/web/features/placing/wording.ts";
import { isOnBoard } from "../../../shared/game/cell.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { seededRandom } from "../../../shared/game/random.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { cellsOf, lengthsOf } from "../../../shared/game/ship.ts";

const at = (row, col) => ({ row, col });
const ship = (row, col, direction, length) => ({ row, col, direction, length });
const editorOf = (...ships) => edits.openEditor(PRESETS.hunt, ships);
const under = (rules, editor) => ({ ...editor, rules: { ...editor.rules, ...rules } });
const dragging = (editor, from, to) => shipActions.dragTo(shipActions.press(editor, from), to);
const drag = (editor, from, to) => shipActions.release(dragging(editor, from, to));
const tap = (editor, cell) => drag(editor, cell, cell);
const said = (editor) => describeNote(editor.note, editor);
const key = (editor, pressed) =>
  afterBoardKey(editor, pressed, editor.cursor) ?? afterPageKey(editor, pressed) ?? editor;
const type = (editor, ...keys) => keys.reduce((now, each) => key(now, { key: each }), editor);

test("a dragged ship keeps the grabbed cell under the pointer, and stops at the edge", () => {
  const editor = editorOf(ship(0, 0, "E", 3));
  expect(drag(editor, at(0, 1), at(5, 5)).ships).toEqual([ship(5, 4, "E", 3)]);
  expect(drag(editor, at(0, 0), at(9, 9)).ships).toEqual([ship(9, 7, "E", 3)]);
  expect(shipActions.press(editor, at(5, 5))).toBe(editor);
});

test("a ship dropped on or beside another goes back, and the player is told why", () => {
  const editor = under({ touching: false }, editorOf(ship(0, 0, "E", 3), ship(4, 4, "S", 2)));
  const held = dragging(editor, at(0, 0), at(4, 4));
  expect(editorPicture(held).ships.at(-1).look).toBe("misplaced");
  expect(editorPicture(held).marks.get(33)).toBe("water");
  expect(said(held)).toBe("Blocked at E5 to G5: it would overlap the Patrol Boat at E5.");
  const beside = drag(editor, at(0, 0), at(3, 5));
  expect(beside.ships).toBe(editor.ships);
  expect(said(beside)).toBe("Destroyer put back: it would touch the Patrol Boat at E5.");
});

test("a tap turns a ship, moving it off an edge or a neighbour", () => {
  expect(tap(editorOf(ship(9, 0, "E", 3)), at(9, 1)).ships).toEqual([ship(7, 1, "S", 3)]);
  const below = editorOf(ship(4, 0, "E", 3), ship(5, 0, "E", 2));
  expect(tap(below, at(4, 1)).ships[0]).toEqual(ship(2, 1, "S", 3));
  const between = editorOf(ship(0, 0, "E", 3), ship(1, 0, "E", 2));
  expect(tap(between, at(0, 0)).ships[0]).toEqual(ship(0, 2, "S", 3));
  const boxed = tap(editorOf(ship(0, 0, "E", 3), ship(1, 0, "E", 4)), at(0, 0));
  expect(said(boxed)).toBe("No room to turn: it would overlap the Battleship at A2.");
});

test("a drag that comes back or is cancelled neither turns the ship nor counts as a change", () => {
  const editor = editorOf(ship(9, 0, "E", 3));
  const away = dragging(editor, at(9, 1), at(5, 5));
  for (const ended of [shipActions.dragTo(away, at(9, 1)), type(away, "Escape")]) {
    expect(shipActions.release(ended)).toMatchObject({ ships: editor.ships, past: [], held: null });
  }
});

test("keys carry a ship over another, refuse to leave it there, and undo and redo", () => {
  const editor = editorOf(ship(0, 0, "E", 3), ship(1, 0, "E", 2));
  expect(said(type(editor, "Enter", "ArrowUp"))).toMatch(/edge/);
  const blocked = type(editor, "Enter", "ArrowDown", "Enter");
  expect([blocked.ships, blocked.held.preview]).toEqual([editor.ships, ship(1, 0, "E", 3)]);
  expect(type(blocked, "Escape")).toMatchObject({ held: null, cursor: at(0, 0) });
  const moved = type(blocked, "ArrowDown", "r", " ", "n", "Delete");
  expect(moved.ships).toEqual([ship(2, 0, "S", 3)]);
  const undo = (now) => key(now, { key: "z", ctrlKey: true });
  expect(undo(undo(moved)).ships).toEqual(editor.ships);
  expect(key(undo(moved), { key: "Z", metaKey: true, shiftKey: true }).ships).toEqual(moved.ships);
});

test("chosen ships survive a shuffle, and the last one cannot be removed", () => {
  const random = seededRandom(2);
  const grown = edits.shuffle(edits.addShip(editorOf(ship(0, 0, "E", 2)), 4, random), random);
  expect(lengthsOf(grown.ships)).toEqual([4, 2]);
  const shrunk = edits.removeOfLength(edits.removeOfLength(grown, 2), 4);
  expect(lengthsOf(shrunk.ships)).toEqual([4]);
  expect(said(shrunk)).toMatch(/at least one ship/);
});

test("a full board and a full fleet take no more ships", () => {
  const rows = editorOf(...[0, 1, 2, 3, 4].map((row) => ship(row, 0, "E", 5)));
  expect(said(edits.addShip(under({ size: 5 }, rows), 1, seededRandom(3)))).toMatch(/no room/);
  const most = editorOf(
    ...Array.from({ length: 500 }, (_, i) => ship(i % 100, (i / 100) | 0, "E", 1)),
  );
  expect(said(edits.addShip(under({ size: 100 }, most), 1, seededRandom(3)))).toMatch(/most 500/);
});

test.each([
  ...Object.entries(PRESETS),
  ["a full 5 by 5", { size: 5, fleet: [5, 5, 5, 4, 3, 2, 1], touching: true }],
  ["any fleet apart on 5 by 5", { size: 5, fleet: "any", touching: false }],
  [
    "500 ships",
    { size: 100, fleet: Array.from({ length: 500 }, (_, i) => 1 + (i % 5)), touching: false },
  ],
])("any mix of actions gives exactly the room's fleet, and can be undone: %s", (_, rules) => {
  const random = seededRandom(4);
  const [start, other] = [0, 1].map(() => edits.firstFleet(rules, random));
  const anywhere = fc.record({ row: fc.nat(rules.size - 1), col: fc.nat(rules.size - 1) });
  const onShip = fc.nat().map((n) => (now) => now.ships.flatMap(cellsOf).at(n % now.ships.length));
  const place = fc.oneof(
    onShip,
    anywhere.map((cell) => () => cell),
  );
  const { press, dragTo, activate, tapWater, turn, release, putBack, putDown } = shipActions;
  const length = fc.integer({ min: 1, max: 5 });
  const keys = "Enter,r,n,Delete,Escape,ArrowUp,ArrowDown,ArrowLeft,ArrowRight,End".split(",");
  const action = fc.oneof(
    fc.tuple(fc.constantFrom(press, dragTo, activate, tapWater, turn), place).map(
      ([act, where]) =>
        (now) =>
          act(now, where(now)),
    ),
    fc.tuple(onShip, anywhere).map(
      ([from, to]) =>
        (now) =>
          drag(now, from(now), to),
    ),
    fc.constantFrom(...keys).map((pressed) => (now) => type(now, pressed)),
    fc.constantFrom(release, putBack, putDown, edits.undo, edits.redo),
    length.map((added) => (now) => edits.addShip(now, added, random)),
    length.map((removed) => (now) => edits.removeOfLength(now, removed)),
    fc
      .constantFrom(other, other.slice(1), [...other, other[0]])
      .map((ships) => (now) => edits.load(now, ships)),
  );
  const property = fc.property(fc.array(action, { maxLength: 50, size: "max" }), (actions) => {
    let editor = edits.openEditor(rules, start);
    for (const act of actions) {
      editor = act(editor);
      expect(checkFleet(editor.ships, rules)).toEqual({ ok: true, value: editor.ships });
      const reached = [editor.cursor, ...(editor.held ? cellsOf(editor.held.preview) : [])];
      expect(reached.every((cell) => isOnBoard(cell, rules.size))).toBe(true);
      if (editor.note) expect(said(editor)).not.toMatch(/undefined|null|ship of 0/);
    }
    expect(editor.past.reduce(edits.undo, editor).ships).toEqual(start);
  });
  fc.assert(property, { seed: 1, numRuns: rules.size > 10 ? 2 : 30 });
  const shuffled = edits.shuffle(edits.openEditor(rules, start), random);
  expect([said(shuffled), lengthsOf(shuffled.ships)]).toEqual([
    "Fleet shuffled.",
    lengthsOf(start),
  ]);
});

test("a draft belongs to one room and seat, and a damaged one is no draft", () => {
  const items = new Map();
  const storage = {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, value) => items.set(name, value),
    removeItem: (name) => items.delete(name),
  };
  const ships = [ship(1, 1, "S", 2)];
  const draft = openDraft(
    openRecords(() => storage),
    "ROOM",
    0,
  );
  draft.write(ships);
  expect(draft.read(PRESETS.hunt)).toEqual(ships);
  expect(draft.read(PRESETS.classic)).toBeNull();
  expect(
    openDraft(
      openRecords(() => storage),
      "ROOM",
      1,
    ).read(PRESETS.hunt),
  ).toBeNull();
  expect(
    openDraft(
      openRecords(() => storage),
      "OTHER",
      0,
    ).read(PRESETS.hunt),
  ).toBeNull();

  const records = [
    null,
    { version: 1, ships: [null] },
    { version: 1, ships: [ship("1", 1, "up", 2)] },
  ];
  for (const damaged of ["{", ...records.map((record) => JSON.stringify(record))]) {
    items.set("battleship.fleet.ROOM.0", damaged);
    expect(draft.read(PRESETS.hunt)).toBeNull();
  }
  draft.drop();
  expect(items.size).toBe(0);
});
