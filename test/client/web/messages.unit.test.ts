/** Refusals are worded from their codes, and a language is one more catalogue. */
import { afterEach, expect, test } from "vitest";
import { rankLanguages } from "../../../client/web/app/choose-language.ts";
import "../../../client/web/components/page-refusals.ts";
import { describeRefusal } from "../../../client/web/components/refusals.ts";
import {
  describeFileRefusal,
  readFleetFile,
} from "../../../client/web/features/placing/file-reader.ts";
import { formatClock, formatList, isolate, t } from "../../../client/web/i18n/format.ts";
import { setLanguage } from "../../../client/web/i18n/language.ts";
import english from "../../../client/web/i18n/messages/en.ts";
import { describeProblem } from "../../../shared/fleet-files/problems.ts";
import { checkFleet } from "../../../shared/game/fleet.ts";
import { resolveRules } from "../../../shared/game/resolve-rules.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { ship } from "../../shared/scenes.ts";

const APART = { size: 30, fleet: "any", touching: false };

afterEach(() => setLanguage("en", {}));

test.each(
  [
    resolveRules({ size: 101 }),
    resolveRules({ preset: "hunt", turnRule: "salvo" }),
    resolveRules({ turnSeconds: 0 }),
    resolveRules({ fleet: "any" }),
    resolveRules({ fleet: [] }),
    resolveRules({ fleet: [6] }),
    resolveRules({ size: 5, fleet: Array(6).fill(5) }),
    resolveRules({ size: 5, touching: false }),
    checkFleet([], APART),
    checkFleet([ship("A1", "E", 6)], APART),
    checkFleet([ship("J1", "E", 2)], PRESETS.hunt),
    checkFleet([ship("A1", "E", 2), ship("B1", "S", 2)], PRESETS.hunt),
    checkFleet([ship("A1", "E", 2), ship("C2", "S", 2)], APART),
    checkFleet([ship("A1", "E", 2)], { ...APART, fleet: [3, ...Array(20).fill(2)] }),
  ].map(({ error }) => [error.message, error]),
)("the code and details alone give: %s", (message, { code, details }) => {
  expect(describeRefusal({ code, details }).replace(/(?<=\d),(?=\d)/g, "")).toBe(message);
});

test.each([
  ["a later code", { code: "banned" }, "Something went wrong."],
  [
    "a later cause",
    { code: "not-allowed", details: { cause: "muted" } },
    "That is not allowed in this room.",
  ],
  [
    "a cause without its values",
    { code: "bad-fleet", details: { cause: "overlap", cell: { row: 0, col: 0 } } },
    "That fleet is not legal.",
  ],
  [
    "details without a cause",
    { code: "already-fired", details: { cell: { row: 2, col: 3 }, size: 10 } },
    "You have already fired at D3.",
  ],
])("a refusal with %s is worded, and its message is not shown", (_, refusal, text) => {
  expect(describeRefusal({ ...refusal, message: "From the server." })).toBe(text);
});

const PROBLEM_VALUES = {
  ...{ maxKiB: 64, maxLines: 900, maxSize: 100, min: 1, max: 5, size: 10, lines: 4, columns: 3 },
  ...{ field: "col", directions: "axis", text: "x", part: "direction", mark: "A" },
  ...{
    ships: 2,
    length: 3,
    width: 5,
    otherLine: 4,
    has: "both",
    of: "ships",
  },
  ...{ needed: [3, 2], found: [2], cell: { form: "row-column", row: "2", col: "5" } },
};

test.each(Object.keys(english).flatMap((key) => /^file\.problem\.(.+)/.exec(key)?.[1] ?? []))(
  "the file problem %s reads as it does in the terminal",
  (code) => {
    const problem = { ...PROBLEM_VALUES, code };
    expect(describeFileRefusal({ code: "bad-file", details: { line: 3, problem } })).toBe(
      `Not loaded: line 3: ${describeProblem(problem).message}.`,
    );
  },
);

test("a file's problem with no line names none", () => {
  expect(describeFileRefusal(readFleetFile("", PRESETS.hunt).error)).toBe(
    "Not loaded: the file is empty.",
  );
});

async function speak(tag) {
  setLanguage(tag, (await import(`../../../client/web/i18n/messages/${tag}.ts`)).default);
}

test.each([
  [["de-AT", "en"], "de"],
  [["zh-Hans-CN"], "zh"],
  [["nl", "ar"], "ar"],
  [["en-GB", "de"], "en"],
  [["nl"], "en"],
  [[undefined, "ar"], "ar"],
  [[{ damaged: true }], "en"],
])("a player who prefers %j gets %s, and can fall back on any other", (preferred, tag) => {
  const tags = ["ar", "de", "en", "zh"];
  const ranked = rankLanguages(preferred, tags);
  expect([ranked[0], ranked.toSorted()]).toEqual([tag, tags]);
});

test("a language has its own plurals and lists", async () => {
  await speak("ru");
  const forms = [1, 3, 10, 21].map((count) => t("race.scale", { count }));
  expect(forms).toEqual(["1 выстрел", "3 выстрела", "10 выстрелов", "21 выстрел"]);
  expect(formatList(["A1", "B2"], "conjunction")).toBe("A1 и B2");
});

test.each([
  ["ru", "5, 4, 3"],
  ["zh", "5、4、3"],
])("in %s the lengths of ships stay apart", async (tag, list) => {
  await speak(tag);
  expect(formatList(["5", "4", "3"], "unit")).toBe(list);
});

test("Arabic isolates even a Latin name, and keeps the digits of the board", async () => {
  expect(isolate("Bo")).toBe("Bo");
  await speak("ar");
  expect(isolate("Bo")).toBe("\u2068Bo\u2069");
  expect(formatClock(65)).toBe("1:05");
});
