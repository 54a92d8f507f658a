/** The auditor must find each kind of damage, or a clean fault run would prove nothing. */
import { beforeAll, expect, test } from "vitest";
import { readEntry } from "../../server/rooms/log/entry.ts";
import { audit } from "./audit/auditor.ts";
import { RoomPool } from "./clients/room-pool.ts";
import { runWithFaults } from "./run-with-faults.ts";

const [AGAINST_COMPUTER, CLASSIC] = [16, 4];
const SHOT = /\["[mhs]",/;
let played;

beforeAll(async () => {
  played = await runWithFaults({
    mode: "single",
    seed: 1,
    concurrentGames: 17,
    minGames: 17,
    faults: {},
  });
});

/** The checks that fail once a real, untimed classic game has been tampered with. */
function failedChecks(tamper, { crashes = [], number = CLASSIC } = {}) {
  const game = structuredClone(played.games[number]);
  const log = [...played.logs.get(game.code)];
  const logs = new Map([[game.code, log]]);
  tamper({ game, log, logs, shot: log.findIndex((entry) => SHOT.test(entry)) });
  const { findings } = audit({ games: [game], logs, crashes });
  return [...new Set(findings.map(({ check }) => check))].sort();
}

test("an untouched game passes", () => {
  expect(failedChecks(() => undefined)).toEqual([]);
});

test("a dropped shot fails", () => {
  expect(failedChecks(({ log, shot }) => log.splice(shot, 1))).toEqual(["legal", "once"]);
});

test("a dropped last shot fails, though what is left is legal", () => {
  expect(failedChecks(({ log }) => log.pop())).toEqual(["events", "finished", "once", "view"]);
});

test("a doubled shot fails", () => {
  const double = ({ log, shot }) => log.splice(shot, 0, log[shot]);
  expect(failedChecks(double)).toEqual(["legal", "once"]);
});

test("a shot out of turn fails, though the log replays", () => {
  const swap = ({ log, shot }) => log.splice(shot, 2, log[shot + 1], log[shot]);
  expect(failedChecks(swap)).toContain("legal");
});

test("a missing room fails, and so does a room that no client created", () => {
  expect(failedChecks(({ logs }) => logs.clear())).toEqual(["once"]);
  expect(failedChecks(({ logs, log }) => logs.set("22222222", log))).toEqual(["once"]);
});

test("a final view that lacks a shot fails", () => {
  const forget = ({ game }) => game.recordings[2].finalView.seats[0].shots.pop();
  expect(failedChecks(forget)).toEqual(["view"]);
});

test("a shot that only a view showed, and that the log lacks, fails", () => {
  const show = ({ game }) => game.recordings[2].received[0].view.shots[0].push({ row: 0, col: 10 });
  expect(failedChecks(show)).toEqual(["view"]);
});

test.each([
  ["doubled", (log, at) => log.splice(at, 0, log[at])],
  ["dropped", (log, at) => log.splice(at, 1)],
])("a %s shot of the computer fails", (_, change) => {
  const tamper = ({ log }) => {
    const at = log.findIndex((entry) => SHOT.test(entry) && readEntry(entry).key === null);
    expect(readEntry(log[0]).facts.find(({ bot }) => bot).seat).toBe(
      readEntry(log[at]).facts[0].seat,
    );
    change(log, at);
  };
  expect(failedChecks(tamper, { number: AGAINST_COMPUTER })).toContain("legal");
});

test.each([
  ["twice", (received, at) => received.splice(at, 0, received[at])],
  ["out of order", (received, at) => received.splice(at, 2, received[at + 1], received[at])],
])("an event that arrives %s fails", (_, reorder) => {
  expect(failedChecks(({ game }) => reorder(game.recordings[0].received, 10))).toEqual(["events"]);
});

test("a room that a finding names is described, though its players have left", () => {
  const pool = new RoomPool("", { concurrentGames: 0 });
  pool.games = played.games;
  const { code } = played.games[CLASSIC];

  const [clients, ...log] = pool.describeRooms(played.logs, [{ room: code }]);
  expect(clients).toMatch(new RegExp(`^${code} \\(sunk at \\d+, `));
  expect(log).toEqual(played.logs.get(code));
});

test("a crash explains only a loss on its own master, within its time window", () => {
  const drop = ({ log }) => log.pop();
  const crash = { from: 0, to: Infinity, covers: () => true };
  const startedAt = played.games[CLASSIC].recordings[0].attempts[0].sentAt;

  expect(failedChecks(drop, { crashes: [crash] })).toEqual(["finished", "view"]);
  expect(failedChecks(drop, { crashes: [{ ...crash, to: startedAt }] })).toContain("once");
  expect(failedChecks(drop, { crashes: [{ ...crash, covers: () => false }] })).toContain("once");
});
