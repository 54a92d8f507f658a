import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { reportOf } from "../../../client/load/results/report.ts";
import { summarise } from "../../../client/load/results/summary.ts";
import { CIRCUMSTANCES, play } from "./play.ts";

const afterGames = (count) => (totals) => totals.games >= count;

/** Tampers with the first such event that a spectator is sent. */
function onceFor(name, change) {
  let isDone = false;
  return (message, { isSpectator }) => {
    if (isDone || !isSpectator || message.name !== name) return [message];
    isDone = true;
    return change(message);
  };
}

const altered = (fields) => (message) => [{ ...message, body: { ...message.body, ...fields } }];

function swapped() {
  let held = null;
  const hold = onceFor("hit", (message) => ((held = message), []));
  return (message, client) => {
    if (!held || !client.isSpectator || !message.body.seq) return hold(message, client);
    const both = [message, held];
    held = null;
    return both;
  };
}

test.each(["classic", "hunt", "salvo", "sea-battle"])("%s games pass", async (preset) => {
  const { failures, shots, relay } = await play({}, afterGames(2), { preset });
  expect(failures).toEqual([]);
  expect(shots).toBeGreaterThan(34);
  expect(relay.connections).toBe(3);
  expect(relay.commands.filter(({ name }) => name === "leave").length).toBeGreaterThanOrEqual(3);
});

test.each([
  ["dropped event", onceFor("hit", () => []), 1, {}],
  ["dropped last event", onceFor("ended", () => []), 1, {}],
  ["doubled event", onceFor("hit", (message) => [message, message]), 0, { "doubled-event": 1 }],
  ["reordered event", swapped(), 0, { "reordered-event": 1 }],
  ["wrong result", onceFor("hit", ({ body }) => [{ name: "miss", body }]), 0, { "wrong-event": 1 }],
  ["wrong cell", onceFor("miss", altered({ row: 11 })), 0, { "wrong-event": 1 }],
  ["wrong winner", onceFor("ended", altered({ winner: 0 })), 0, { "wrong-event": 1 }],
])("a %s fails the test", async (_, tamper, lostEvents, errorsByKind) => {
  const summary = await play({ tamper }, afterGames(2));
  expect([summary.lostEvents, summary.errorsByKind]).toEqual([lostEvents, errorsByKind]);
  expect(summary.failures).toHaveLength(1);
});

test.each([
  ["fire", (reply) => ({ ...reply, results: ["miss"] }), "wrong-reply"],
  ["watch", (reply) => ({ ...reply, view: { ...reply.view, turn: 0 } }), "wrong-view"],
])("a wrong answer to %s is an error", async (command, change, kind) => {
  const rewrite = (name, reply) => (name === command ? change(reply) : reply);
  expect(Object.keys((await play({ rewrite }, afterGames(1))).errorsByKind)).toEqual([kind]);
});

test("what a client misses while it is away is not lost", async () => {
  const summary = await play({}, (totals) => totals.reconnects >= 3, { drop: 1, duration: 2 });
  expect(summary.failures).toEqual([]);
  expect(summary.longestReconnectMs).toBeGreaterThan(100);
});

test.each([
  // Past the first game, which has at most 100 shots and a head start.
  ["a shot", "fire", 105],
  ["the change of games", "create", 2],
])("a stall in %s delays every shot that was due meanwhile", async (_, command, nth) => {
  let seen = 0;
  const delay = (name) => (name === command && ++seen === nth ? sleep(600) : null);
  const { latencyMs, errors } = await play({ delay }, afterGames(2), { thinkMs: 5 });
  expect(latencyMs.max).toBeGreaterThan(400);
  // One slow shot in two games would leave this percentile alone.
  expect(latencyMs.p95).toBeGreaterThan(200);
  expect(errors).toBe(0);
});

test("the next game is being opened before the last shot of this one", async () => {
  const { commands } = (await play({}, afterGames(2))).relay;
  // The first game has a head start, up to its last shot.
  const [, room] = new Set(commands.filter(({ name }) => name === "fire").map(({ room }) => room));
  const lastShot = commands.findLastIndex((each) => each.name === "fire" && each.room === room);
  expect(commands.slice(0, lastShot).filter(({ name }) => name === "create")).toHaveLength(3);
});

test("a seed repeats the shots", async () => {
  async function shotsOf(seed) {
    const { commands } = (await play({}, (totals) => totals.shots >= 10, { seed })).relay;
    return commands.flatMap(({ cells = [] }) => cells).slice(0, 10);
  }
  const first = await shotsOf(7);
  expect(await shotsOf(7)).toEqual(first);
  expect(await shotsOf(8)).not.toEqual(first);
});

test("rate limits and a busy tester are warned of, and a server's text stays text", async () => {
  const codes = ["rate-limited", "<script>"];
  const rewrite = (name, reply) =>
    name === "create" && codes.length > 0 ? { ok: false, error: { code: codes.shift() } } : reply;
  const { plan, metrics } = await play({ rewrite }, (totals) => totals.shots > 0);
  const warningsAt = (testerBusy) => {
    metrics.timeline[0].testerBusy = testerBusy;
    return summarise(plan, metrics, CIRCUMSTANCES).warnings.map(({ code }) => code);
  };
  expect(warningsAt(0.5)).toEqual(["rate-limited"]);
  expect(warningsAt(0.95)).toEqual(["tester-busy", "rate-limited"]);
  expect(reportOf(summarise(plan, metrics, CIRCUMSTANCES))).toContain("&lt;script&gt; 1");
});

test("the tester's own garbage collection is warned of only in a slow second", async () => {
  const { plan, metrics } = await play({}, (totals) => totals.shots > 0);
  const warningsAt = (testerCollected, p99) => {
    Object.assign(metrics.timeline[0], { testerBusy: 0, testerCollected, latencyMs: { p99 } });
    return summarise(plan, metrics, CIRCUMSTANCES).warnings.map(({ code }) => code);
  };
  expect(warningsAt(true, 20)).toEqual([]);
  expect(warningsAt(false, 900)).toEqual([]);
  expect(warningsAt(true, 900)).toEqual(["tester-paused"]);
});

test("a stall in the ramp-up is timed, and shown beside the verdict", async () => {
  const delay = (name) => (name === "create" ? sleep(1100) : null);
  const summary = await play({ delay }, afterGames(1));
  expect(summary.createLatencyMs.max).toBeGreaterThan(1000);
  expect(summary.stages[0]).toMatchObject({ name: "ramp-up", errors: 0 });
  expect(summary.outages[0].second).toBeLessThan(0);
  expect(reportOf(summary)).toMatch(/class="warning">passed, with .*outage/);
  const strict = { ...CIRCUMSTANCES, thresholds: { maxJoinP99: 1000, maxReconnectP99: 5000 } };
  expect(summarise(summary.plan, summary.metrics, strict).failures).toEqual([
    expect.stringContaining("above --max-join-p99 1000"),
    "Nothing was measured for --max-reconnect-p99.",
  ]);
});

const only = (entry) => ({
  mix: [{ name: "it", weight: 1, thinkMs: 0, preset: "classic", ...entry }],
});
const COMPUTER = only({ kind: "computer", level: "easy" });

test.each([
  ["chat", only({ kind: "invitation", spectators: 1, chat: 0.5 })],
  ["the computer", COMPUTER],
  ["quick matches", only({ kind: "quick-match", preset: "salvo" })],
])("games with %s pass", async (_, scenario) => {
  const { failures, shots, relay } = await play({}, afterGames(2), { scenario });
  expect([failures, shots > 20]).toEqual([[], true]);
  expect(relay.commands.some(({ name }) => name === "chat")).toBe("chat" in scenario.mix[0]);
});

/** Tampers with the first such event of the computer's. */
function onceOfComputer(name, change) {
  let isDone = false;
  return (message) => {
    if (isDone || message.name !== name || message.body.seat !== 1) return [message];
    isDone = true;
    return change(message);
  };
}

test.each([
  [
    "a miss that is told as a hit",
    onceOfComputer("miss", ({ body }) => [{ name: "hit", body }]),
    "wrong-event",
  ],
  ["a shot off the board", onceOfComputer("miss", altered({ row: 11 })), "wrong-event"],
  ["a doubled event", onceOfComputer("miss", (message) => [message, message]), "doubled-event"],
])("against the computer, %s is found", async (_, tamper, kind) => {
  const { errorsByKind } = await play({ tamper }, afterGames(2), { scenario: COMPUTER });
  expect(errorsByKind).toEqual({ [kind]: 1 });
});

test("against the computer, a view that shows its fleet is found", async () => {
  const ships = [{ row: 0, col: 0, direction: "E", length: 2 }];
  const rewrite = (name, reply) => {
    if (name === "create") reply.view.seats[1].ships = ships;
    return reply;
  };
  const { errorsByKind } = await play({ rewrite }, afterGames(1), { scenario: COMPUTER });
  expect(errorsByKind["wrong-view"]).toBeGreaterThan(0);
});
