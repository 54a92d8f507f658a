import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { startRoomPool } from "../../../client/load/room-pool.ts";
import { Metrics } from "../../../client/load/metrics.ts";
import { makePlan } from "../../../client/load/plan.ts";
import { reportOf } from "../../../client/load/report.ts";
import { summarise } from "../../../client/load/summary.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { startRelay } from "./relay.ts";

const OPTIONS = {
  ...{ rooms: 1, spectators: 1, duration: 0.2, thinkMs: 0, rampUp: 0, workers: 1, drop: 0 },
  ...{ preset: "hunt", transport: "websocket", seed: 1, loadToken: "token" },
  ...{ maxErrors: 0, maxLostEvents: 0 },
};

/** Plays through a relay with these faults until `isDone(totals)`, with no time limit. */
async function play(faults, isDone, overrides = {}) {
  const node = await startLocalNode(memoryStore(), { loadToken: "token" });
  const relay = await startRelay(node.url, faults);
  const options = { ...OPTIONS, ...overrides };
  const plan = makePlan([relay.url], options);
  const [pool, metrics] = [startRoomPool(plan, 0), new Metrics()];
  async function playing() {
    metrics.add([await pool.request("sample")], null);
    return metrics.playing;
  }
  // Only clients that are already there are chosen to drop.
  if (plan.drop > 0) await expect.poll(playing, { timeout: 60_000 }).toBe(1);
  metrics.add([await pool.request("measure")], null);
  while (!isDone(metrics.totals)) {
    await sleep(10);
    metrics.add([await pool.request("sample")], null);
  }
  metrics.add([await pool.request("finish")], 1);
  return { ...summarise(plan, metrics, options, false), relay, plan, metrics };
}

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
  const summary = await play({ tamper }, afterGames(1));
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
  ["a shot", "fire", 5],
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
  const { commands } = (await play({}, afterGames(1))).relay;
  const { room } = commands.find(({ name }) => name === "fire");
  const lastShot = commands.findLastIndex((each) => each.name === "fire" && each.room === room);
  expect(commands.slice(0, lastShot).filter(({ name }) => name === "create")).toHaveLength(2);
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
    return summarise(plan, metrics, OPTIONS, false).warnings.map(({ code }) => code);
  };
  expect(warningsAt(0.5)).toEqual(["rate-limited"]);
  expect(warningsAt(0.95)).toEqual(["tester-busy", "rate-limited"]);
  expect(reportOf(summarise(plan, metrics, OPTIONS, false))).toContain("&#60;script&#62; 1");
});
