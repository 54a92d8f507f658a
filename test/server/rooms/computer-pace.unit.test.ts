/** When the computer moves, on a clock that the test moves. */
import { pino } from "pino";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NO_METRICS } from "../../../server/ops/metrics.ts";
import { secureRandom } from "../../../server/rooms/secure-random.ts";
import { Computer } from "../../../server/rooms/computer.ts";
import { openRoom, planInvitation } from "../../../server/rooms/creation.ts";
import { replay } from "../../../server/rooms/log/room-log.ts";
import { Rooms } from "../../../server/rooms/rooms.ts";
import { MemoryData, memoryStore } from "../../../server/store/memory.ts";
import { accept } from "../../../shared/core/result.ts";
import { computerToMove } from "../../../shared/room/computer.ts";
import { decide } from "../../../shared/room/decide.ts";
import { isShotFact } from "../../../shared/room/facts.ts";
import { deaf } from "../../support/local-node.ts";
import { valueOf } from "../../support/simulation.ts";

let data;

beforeEach(() => {
  vi.useFakeTimers({ now: 1_000_000 });
  data = new MemoryData();
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const stateOf = (code) => replay(code, data.logs.get(code)).state;

function startNode({ delayMs = 700, store = memoryStore(data) } = {}) {
  const [logger, computer] = [pino({ level: "silent" }), new Computer(delayMs)];
  const rooms = new Rooms({ store, logger, computer, metrics: NO_METRICS, retentionDays: 30 });
  const send = async (code, command) => {
    const decision = (state) => decide(state, "person", command, secureRandom);
    valueOf(await rooms.run(code, (room) => room.commit(null, decision)));
  };
  return {
    rooms,
    send,
    /** The computer hunts, unless the rules say otherwise, and needs at least 17 shots. */
    async open(more = {}) {
      const options = { rules: { mode: "hunt", ...more }, opponent: "medium" };
      const plan = valueOf(planInvitation(options, { player: "person", disposable: false }));
      const code = valueOf(await openRoom({ rooms, logs: store.logs }, plan, null));
      await send(code, { type: "place", placement: { random: true } });
      return code;
    },
    /** Gives the function that stops following. */
    async follow(code) {
      const follower = { player: null, send() {}, onFollow() {}, onUnfollow() {} };
      await rooms.run(code, async (room) => accept(room.follow(await room.load(), follower, null)));
      return () => rooms.unfollow(code, follower);
    },
  };
}

/** When the computer fired, counted from the room's opening. The clock must have fired nothing. */
function shotTimes(code) {
  const times = [];
  const { openedAt } = replay(code, data.logs.get(code), (_, fact, at) => {
    if (!isShotFact(fact) || fact.seat !== 1) return;
    expect(fact.auto).toBe(false);
    times.push(at);
  });
  return times.map((at) => at - openedAt);
}

test("three nodes that hold the room make each move once, and chat delays none", async () => {
  const nodes = [startNode(), startNode(), startNode({ store: deaf(memoryStore(data)) })];
  const code = await nodes[0].open();
  for (const node of nodes) await node.follow(code);
  for (let line = 0; line < 10; line++) {
    await pass(300);
    await nodes[1].send(code, { type: "chat", text: "Wait!" });
  }
  expect(shotTimes(code)).toEqual([700, 1400, 2100, 2800]);
});

test("it answers a shot at its pace, even from a player who does not follow the room", async () => {
  const node = startNode({ delayMs: 20_100 });
  const code = await node.open({ mode: "duel" });
  await pass(60_000);
  await node.send(code, { type: "fire", cells: [{ row: 0, col: 0 }] });
  await pass(60_000);
  expect(shotTimes(code)).toEqual([80_100]);
});

test("a clock hurries it, and keeps it playing with nobody there", async () => {
  const code = await startNode({ delayMs: 60_000 }).open({ turnSeconds: 1 });
  await pass(60_000);
  expect(shotTimes(code).slice(0, 3)).toEqual([500, 1000, 1500]);
  expect(stateOf(code)).toMatchObject({ winner: 1, reason: "sunk" });
});

test.each([1500, 60_000])("found %i ms into a 1 s turn, it still fires itself", async (awayMs) => {
  const [dead, next] = [startNode(), startNode()];
  const code = await dead.open({ turnSeconds: 1 });
  await dead.rooms.close();
  await pass(awayMs);
  await next.follow(code);
  await pass(10);
  expect(shotTimes(code)).toEqual([awayMs]);
});

test("it plays while anyone follows on any node, pauses after, and goes on at a return", async () => {
  const [first, second] = [startNode(), startNode()];
  const code = await first.open({ size: 100, fleet: Array(100).fill(1) });
  const leave = await second.follow(code);
  await pass(14_000);
  expect([shotTimes(code).length, first.rooms.size]).toEqual([20, 0]);

  leave();
  await pass(60_000);
  expect([shotTimes(code).length, second.rooms.size]).toEqual([25, 0]);

  await first.follow(code);
  await pass(6900);
  expect(shotTimes(code)).toHaveLength(35);
});

test("dear moves on large boards wait for each other, and hold up no classic game", async () => {
  const node = startNode();
  const codes = [await node.open({ size: 50 }), await node.open({ size: 50 }), await node.open()];
  const [computer, states] = [new Computer(0), codes.map(stateOf)];
  for (const state of states) {
    const costMs = state.rules.size === 50 ? 100 : 1;
    vi.spyOn(performance, "now").mockReturnValueOnce(0).mockReturnValueOnce(costMs);
    computer.move(state, computerToMove(state));
  }
  expect(states.map((state) => computer.movesAt(state) - Date.now())).toEqual([400, 800, 4]);
});
