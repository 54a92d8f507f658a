import { expect, test } from "vitest";
import { commandKey } from "../../../server/rooms/log/digests.ts";
import { KeyIndex } from "../../../server/rooms/log/key-index.ts";

function indexOf(keys) {
  const index = new KeyIndex();
  for (const key of keys) index.add(key);
  return index;
}

test.each([0, 1, 255, 256, 257, 1000])("each of %i keys and tags has its index", (count) => {
  const keyAt = (index) => commandKey("ann", "fire", String(index)).slice(0, index % 3 ? 11 : 6);
  const keys = Array.from({ length: count }, (_, index) => keyAt(index));
  const index = indexOf(keys);

  expect(keys.map((key) => index.indexOf(key))).toEqual([...keys.keys()]);
  expect(index.indexOf(keyAt(count))).toBeUndefined();
});

test("part of a key, or the ends of two neighbours, is no key", () => {
  const index = indexOf(["aaaaabbbbbb", "cccccdddddd"]);
  for (const other of ["aaaaab", "bbbbbb", "bbbbbbccccc", "aaaaabbbbbbc", ""]) {
    expect(index.indexOf(other)).toBeUndefined();
  }
});

test("a key longer than this version writes is found, and disturbs no other", () => {
  const keys = ["a".repeat(11), "b".repeat(30), "c".repeat(11)];
  const index = indexOf(keys);
  expect(keys.map((key) => index.indexOf(key))).toEqual([0, 1, 2]);
  expect(index.indexOf("b".repeat(11))).toBeUndefined();
});
