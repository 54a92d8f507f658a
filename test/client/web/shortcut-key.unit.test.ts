import { expect, test } from "vitest";
import { shortcutKey } from "../../../client/web/ui/shortcut-key.ts";

test.each([
  ["QWERTY", "R", "KeyR", "r"],
  ["Dvorak", "r", "KeyO", "r"],
  ["Dvorak", "'", "KeyQ", "'"],
  ["AZERTY", "z", "KeyW", "z"],
  ["Turkish F", "ı", "KeyR", "ı"],
  ["Russian", "к", "KeyR", "r"],
  ["Russian", "Я", "KeyZ", "z"],
  ["Russian", "х", "BracketLeft", "х"],
  ["Greek", "ν", "KeyN", "n"],
  ["Thai", "ื", "KeyN", "n"],
  ["any", "Escape", "Escape", "escape"],
  ["any", "+", "Equal", "+"],
])("on %s, %s at %s is the shortcut %s", (_layout, key, code, shortcut) => {
  expect(shortcutKey({ key, code })).toBe(shortcut);
});
