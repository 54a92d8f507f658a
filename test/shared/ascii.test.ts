import { expect, test } from "vitest";
import { toAsciiForms } from "../../shared/core/ascii.ts";
import { readFleetFile } from "../../shared/index.ts";
import { PRESETS } from "../../shared/game/rules.ts";

test.each([
  ["Ｂ７，Ｈ", "B7,H"],
  ["٠١٢٣٤٥٦٧٨٩، ۰۴۹", "0123456789, 049"],
  ["B² В7", "B² В7"],
])("%s is read as %s", (typed, plain) => {
  expect(toAsciiForms(typed)).toBe(plain);
});

test.each(["Carrier،B٣،H", "Carrier、Ｂ３、Ｈ"])("the fleet file %s is read", (file) => {
  const clean = readFleetFile("Carrier,B3,H", PRESETS.hunt);
  expect([clean.ok, readFleetFile(file, PRESETS.hunt)]).toEqual([true, clean]);
});
