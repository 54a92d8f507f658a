/** Scenario files, stages, the search for the limit, and comparing runs. */
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ExpectedGame } from "../../../client/load/clients/expected-game.ts";
import { giveHeadStart } from "../../../client/load/clients/head-start.ts";
import { findLimit } from "../../../client/load/find-limit.ts";
import { TesterLimit } from "../../../client/load/preflight.ts";
import { compare, readEarlier } from "../../../client/load/results/compare.ts";
import { readScenario } from "../../../client/load/scenario.ts";
import { resolveStages, roomsAt, roomsByEntry } from "../../../client/load/stages.ts";
import { PRESETS } from "../../../shared/game/rules.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const HOLD = { type: "hold", seconds: 5, rooms: 10 };
const VALID = { stages: [HOLD], mix: [{ kind: "invitation" }] };

function fileOf(content) {
  const path = join(temporaryFolder(), "file.json");
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(path, isRaw ? content : JSON.stringify(content));
  return path;
}

test.each(readdirSync("examples/load"))("the example %s is read", async (name) => {
  expect((await readScenario(`examples/load/${name}`)).title).toMatch(/\w/);
});

test.each([
  ["a byte order mark", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["a comment and a last comma", (text) => `// Tonight\r\n${text.replace(/}$/, ",}")}`],
])("a scenario with %s reads as a clean one", async (_, save) => {
  const clean = await readScenario(fileOf(VALID));
  expect(await readScenario(fileOf(save(JSON.stringify(VALID))))).toEqual(clean);
});

test.each([
  [{ ...VALID, stages: [{ ...HOLD, secnods: 5 }] }, "stages[0].secnods: There is no such field"],
  [{ ...VALID, stages: [HOLD, { type: "ramp", seconds: 5 }] }, "stages[1].rooms: A ramp"],
  [{ ...VALID, stages: [{ ...HOLD, seconds: "5" }] }, "stages[0].seconds: "],
  [{ ...VALID, mix: [{ kind: "duel" }] }, "mix[0].kind: "],
  [{ ...VALID, mix: [{ kind: "rated", preset: "hunt" }] }, "mix[0].preset: "],
  [{ ...VALID, mix: [{ kind: "computer", spectators: 1 }] }, "mix[0].spectators: "],
  [{ ...VALID, mix: [{ kind: "computer", thinkMs: [9, 1] }] }, "mix[0].thinkMs: The lower"],
  [{ ...VALID, mix: [{ kind: "rated" }, { kind: "rated" }] }, "mix[1].name: "],
  [
    { ...VALID, mix: [{ kind: "rated", weight: 99 }, { kind: "computer" }] },
    "mix[1].weight: It gives this entry none",
  ],
  [
    { stages: [{ ...HOLD, rooms: 101 }], mix: [{ kind: "rated" }] },
    "mix[0].weight: It gives 101 rated",
  ],
  [{ stages: [HOLD] }, "mix: The stages have rooms"],
  [{ ...VALID, tournament: { format: "round-robin", entrants: 65 } }, "tournament.entrants: "],
  [{ ...VALID, thresholds: { maxp99: 5 } }, "thresholds.maxp99: There is no such field"],
  ['{ "stages": [],\n"stages": [] }', '"stages" is given twice, at line 2'],
  ['{ "stages": [\n}', "(2:1)"],
  ["[]", "the whole file: "],
  [" ".repeat(70_000), "larger than 65536 bytes"],
])("faulty scenario %#: its fault is named", async (content, fault) => {
  await expect(readScenario(fileOf(content))).rejects.toThrow(fault);
});

test("a ramp climbs evenly, and a spike leaves the rooms that it found", () => {
  const stages = resolveStages([
    { type: "ramp", seconds: 10, rooms: 100 },
    { type: "spike", seconds: 5, rooms: 300 },
    { type: "soak", seconds: 5 },
    { type: "ramp", seconds: 10, rooms: 0 },
  ]);
  expect([0, 5, 10, 15, 25, 99].map((second) => roomsAt(stages, second))).toEqual([
    0, 50, 300, 100, 50, 0,
  ]);
  expect(roomsByEntry([{ weight: 6 }, { weight: 3 }, { weight: 1 }], 20)).toEqual([12, 6, 2]);
});

test.each(["token", undefined])(
  "with the token %s, rooms start all over their games",
  (loadToken) => {
    const starts = Array.from({ length: 100 }, (_, index) => {
      const game = new ExpectedGame(PRESETS.classic, index);
      const left = giveHeadStart(game, { index, plan: { rooms: 100, loadToken }, recorder: {} });
      return { left, skipped: game.shotsLeft - left };
    });
    const inEachFifth = [0, 1, 2, 3].map(
      (n) => starts.filter(({ left }) => Math.floor(left / 20) === n).length,
    );
    expect([starts[0].left, Math.min(...inEachFifth) > 15]).toEqual([1, true]);
    expect(Math.max(...starts.map(({ skipped }) => skipped)) > 16).toBe(loadToken !== undefined);
  },
);

function search(outcomeAt, { signal = new AbortController().signal, maxRooms = 10_000 } = {}) {
  const runStep = async (rooms) => ({
    rooms,
    latencyMs: {},
    failures: [],
    warnings: [],
    ...outcomeAt(rooms),
  });
  return findLimit(runStep, { startRooms: 100, maxRooms, signal });
}

const missingAbove =
  (most, more = {}) =>
  (rooms) =>
    rooms > most ? { failures: ["Slow."], ...more } : {};

test("the search doubles, narrows to a tenth, and gives the figures of what held", async () => {
  const { rooms, failures, limit } = await search(missingAbove(1000));
  expect(limit.steps.map((step) => step.rooms)).toEqual([
    100, 200, 400, 800, 1600, 1200, 1000, 1100,
  ]);
  expect([rooms, failures, limit.limitedBy, limit.missedAt]).toEqual([1000, [], "server", 1100]);
});

test("the search says when the tester or a bound was the limit, and fails if nothing held", async () => {
  const busy = missingAbove(300, { warnings: [{ code: "tester-busy" }] });
  const outOfFiles = (rooms) => {
    if (rooms > 300) throw new TesterLimit("Too few files.");
  };
  const late = new AbortController();
  const running = (rooms) =>
    rooms > 200 ? (late.abort("max-minutes"), { interrupted: true }) : {};
  const searches = [
    search(busy),
    search(outOfFiles),
    search(() => ({}), { maxRooms: 300 }),
    search(running, late),
  ];
  expect((await Promise.all(searches)).map(({ limit }) => [limit.rooms, limit.limitedBy])).toEqual([
    [300, "tester"],
    [300, "tester"],
    [300, "max-rooms"],
    [200, "max-minutes"],
  ]);
  expect((await search(missingAbove(0))).failures).toEqual([
    "No number of rooms held. At 1: Slow.",
  ]);
});

test("a regression against release 1's JSON fails only beyond what was stated", async () => {
  const runOf = (shotsPerSecond, p99) => ({
    ...{ rooms: 5, shotsPerSecond, warnings: [], failures: [] },
    ...{ latencyMs: { p50: p99 / 100, p95: 5, p99 }, replyLatencyMs: { p50: 1, p95: 2, p99: 3 } },
    spectatorLatencyMs: { p50: null, p95: null, p99: null },
  });
  const earlier = await readEarlier(fileOf(runOf(100, 20)));
  const failuresOf = (...args) => compare(runOf(args[0], args[1]), earlier, args[2]).failures;
  expect([failuresOf(80, 24, 25), failuresOf(1, 999)]).toEqual([[], []]);
  expect(failuresOf(70, 26, 25)).toEqual([
    "Shots a second: 70 against 100 before, beyond --max-regression 25.",
    "p99 latency in ms: 26 against 20 before, beyond --max-regression 25.",
  ]);
  const { warnings } = compare({ ...runOf(100, 20), rooms: 6 }, earlier);
  expect(warnings).toEqual([
    { code: "other-workload", message: expect.stringContaining("(rooms)") },
  ]);
});
