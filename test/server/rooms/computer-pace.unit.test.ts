/** When the computer moves, on a clock that the test moves. */
import { expect, test, vi } from "vitest";
import { ComputerPacer } from "../../../server/rooms/live/computer-pacer.ts";
import { replay } from "../../../server/rooms/log/room-log.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import { isShotEvent } from "../../../shared/protocol/events.ts";
import { computerToMove } from "../../../shared/room/computer.ts";
import { withoutPublications } from "../../support/local-node.ts";
import { valueOf } from "../../support/simulation.ts";
import { data, pass, startNode, useSimulatedTime } from "./simulated-node.ts";

useSimulatedTime();

const stateOf = (code) => replay(code, data.logs.get(code)).state;
const send = async (node, code, command) => valueOf(await node.send(code, "person", command));

/** The computer hunts, unless the rules say otherwise, and needs at least 17 shots. */
async function open(node, rules = {}) {
  const code = await node.create("person", {
    rules: { mode: "hunt", ...rules },
    opponent: "medium",
  });
  await send(node, code, { type: "place", placement: { random: true } });
  return code;
}

/** When the computer fired, counted from the room's opening. The clock must have fired nothing. */
function shotTimes(code) {
  const events = [];
  const { openedAt } = replay(code, data.logs.get(code), events);
  const shots = events.map(({ forAll }) => forAll).filter((e) => isShotEvent(e) && e.seat === 1);
  expect(shots.filter(({ auto }) => auto)).toEqual([]);
  return shots.map(({ at }) => at - openedAt);
}

test("three nodes that hold the room make each move once, and chat delays none", async () => {
  const nodes = [
    startNode(),
    startNode(),
    startNode({ store: withoutPublications(memoryStore(data)) }),
  ];
  const code = await open(nodes[0]);
  for (const node of nodes) await node.follow(code);
  for (let line = 0; line < 10; line++) {
    await pass(300);
    await send(nodes[1], code, { type: "chat", text: "Wait!" });
  }
  expect(shotTimes(code)).toEqual([700, 1400, 2100, 2800]);
});

test("it answers a shot at its pace, even from a player who does not follow the room", async () => {
  const node = startNode({ botDelayMs: 20_100 });
  const code = await open(node, { mode: "duel" });
  await pass(60_000);
  await send(node, code, { type: "fire", cells: [{ row: 0, col: 0 }] });
  await pass(60_000);
  expect(shotTimes(code)).toEqual([80_100]);
});

test("a clock shortens its delay, and keeps it playing with nobody there", async () => {
  const code = await open(startNode({ botDelayMs: 60_000 }), { turnSeconds: 1 });
  await pass(60_000);
  expect(shotTimes(code).slice(0, 3)).toEqual([500, 1000, 1500]);
  expect(stateOf(code)).toMatchObject({ winner: 1, reason: "sunk" });
});

test.each([1500, 60_000])("found %i ms into a 1 s turn, it still fires itself", async (awayMs) => {
  const [dead, next] = [startNode(), startNode()];
  const code = await open(dead, { turnSeconds: 1 });
  await dead.rooms.close();
  await pass(awayMs);
  await next.follow(code);
  await pass(10);
  expect(shotTimes(code)).toEqual([awayMs]);
});

test("it plays while anyone follows on any node, pauses after, and goes on at a return", async () => {
  const [first, second] = [startNode(), startNode()];
  const code = await open(first, { size: 100, fleet: Array(100).fill(1) });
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

test("slow moves on large boards wait for each other, and hold up no classic game", async () => {
  const node = startNode();
  const codes = [await open(node, { size: 50 }), await open(node, { size: 50 }), await open(node)];
  const [computer, states] = [new ComputerPacer(0), codes.map(stateOf)];
  for (const state of states) {
    const costMs = state.rules.size === 50 ? 100 : 1;
    vi.spyOn(performance, "now").mockReturnValueOnce(-costMs).mockReturnValueOnce(0);
    computer.move(state, computerToMove(state), Date.now(), node);
  }
  expect(states.map((state) => computer.movesAt(state) - Date.now())).toEqual([400, 800, 4]);
});

test("an address with many slow moves to wait for does not hold up another's", async () => {
  const node = startNode();
  const states = [await open(node), await open(node), await open(node), await open(node)].map(
    stateOf,
  );
  const [computer, busy, stranger] = [new ComputerPacer(0), {}, {}];
  for (const [index, state] of states.entries()) {
    const [address, costMs] = index < 3 ? [busy, 100] : [stranger, 1];
    vi.spyOn(performance, "now").mockReturnValueOnce(-costMs).mockReturnValueOnce(0);
    computer.move(state, computerToMove(state), Date.now(), address);
  }
  expect(states.map((state) => computer.movesAt(state) - Date.now())).toEqual([400, 800, 1200, 8]);
});

test("a timed hunt that nobody follows pauses after two minutes, and goes on at a return", async () => {
  const node = startNode();
  const code = await open(node, { size: 30, fleet: Array(200).fill(1), turnSeconds: 30 });
  await pass(600_000);
  expect([shotTimes(code).length, node.rooms.size]).toEqual([172, 0]);
  await node.follow(code);
  await pass(10);
  expect(shotTimes(code)).toHaveLength(173);
});

test("a room that nobody follows leaves memory until its deadline is near, and keeps it", async () => {
  const node = startNode();
  const code = await open(node, { mode: "duel", turnSeconds: 600 });
  await pass(10_000);
  expect(node.rooms.size).toBe(0);
  await pass(600_000);
  expect([shotTimes(code), node.rooms.size]).toEqual([[600_700], 0]);
  await pass(1_200_000);
  expect(stateOf(code)).toMatchObject({ winner: 1, reason: "timeout" });
});
