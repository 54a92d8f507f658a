import { expect, test } from "vitest";
import { typedAfterKey, typedCell } from "../../../client/web/board/typed-cell.ts";

const B7 = { row: 6, col: 1 };

/** Each press is the sign typed, a slash, and the key's place. */
function cellAfter(presses) {
  const typed = presses.split("|").reduce((name, press) => {
    const [key, code] = press.split("/");
    return typedAfterKey(name, { key, code }) ?? "";
  }, "");
  return typedCell(typed, 10);
}

test.each([
  ["English", "b/KeyB|7/Digit7", B7],
  ["Dvorak", "b/KeyN|7/Numpad7", B7],
  ["French", "b/KeyB|è/Digit7", B7],
  ["Russian", "и/KeyB|7/Digit7", B7],
  ["Arabic", "لا/KeyB|٧/Digit7", B7],
  ["Arabic, in Chromium", "Unidentified/KeyB|7/Digit7", B7],
  ["Russian, in numbers", "6/Digit6|б/Comma|1/Digit1", B7],
  ["numbers with a space", "6/Digit6| /Space|1/Digit1", B7],
  ["a second name", "a/KeyA|1/Digit1|b/KeyB|7/Digit7", B7],
  ["a correction", "b/KeyB|8/Digit8|Backspace/Backspace|7/Digit7", B7],
  ["row 10", "j/KeyJ|1/Digit1|0/Digit0", { row: 9, col: 9 }],
  ["a row off the board", "b/KeyB|1/Digit1|1/Digit1", null],
  ["a column off the board", "k/KeyK|1/Digit1", null],
  ["half a name", "b/KeyB", null],
  ["an arrow in between", "b/KeyB|ArrowUp/ArrowUp|7/Digit7", null],
])("typing a cell: %s", (_, presses, cell) => {
  expect(cellAfter(presses)).toEqual(cell);
});
