/** Rooms on a machine that has only Node. */
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { findRedis } from "../../../scripts/tools.js";
import { memoryStore } from "../../../server/store/memory.ts";
import { moveRooms } from "../../../server/store/sqlite/move-rooms.ts";
import { StoreError } from "../../../server/store/store.ts";
import { runCommand, startNode } from "../../support/node-process.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { sqliteBackend } from "../../support/sqlite-store.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const HOUR_MS = 3_600_000;

async function openStore(open = sqliteBackend.fresh()) {
  const store = await open();
  onTestFinished(() => store.close());
  return store;
}

async function write(logs, room, entries, ttlMs = HOUR_MS) {
  for (const [index, entry] of entries.entries()) {
    const after = entries[index - 1]?.slice(0, 6) ?? null;
    expect(await logs.append(room, { after, entry, ttlMs })).toBe(true);
  }
}

const rowsOf = async ({ database }, query) => (await sql.raw(query).execute(database)).rows;
const storedRooms = async (store) =>
  (await rowsOf(store, "select distinct room from battleship_room_entries")).map((r) => r.room);

test("shots survive SIGKILL with no Redis, and move into one that is installed later", async () => {
  const folder = temporaryFolder();
  const withoutRedis = { DATA_DIR: folder, PATH: temporaryFolder() };
  const withRedis = { DATA_DIR: folder, PATH: dirname(findRedis()) };
  async function start(env) {
    const node = await startNode({ redis: null, env });
    onTestFinished(() => node.kill("SIGTERM"));
    return node;
  }
  async function expectRefused(env) {
    const second = runCommand(["serve", "--host", "127.0.0.1", "--port", "0"], env);
    expect(await second.exited).toBe(1);
    expect(second.output()).toMatch(/^Another node is using .* for one node\..*\n$/);
  }
  const first = await start(withoutRedis);
  expect(first.output()).toContain(`Games are kept in SQLite at ${folder}/battleship.sqlite`);
  expect(statSync(join(folder, "battleship.sqlite")).mode & 0o777).toBe(0o600);
  expect((await fetch(`${first.url}/readyz`)).status).toBe(200);
  await Promise.all([expectRefused(withoutRedis), expectRefused(withRedis)]);
  const { room, hunter, fire } = await startHunt(first.url);
  await Promise.all([1, 2, 3, 4, 5].map((row) => fire(row, 0)));
  await first.kill("SIGKILL");

  async function resume({ url }, cell) {
    const peer = await connectPeer(url, { secret: hunter.secret });
    const { view } = await peer.must("join", { room });
    const { results } = await peer.must("fire", { room, cells: [cell] });
    return [view.seats[1].stats.fired, ...results];
  }
  const second = await start(withoutRedis);
  expect(await resume(second, { row: 0, col: 0 })).toEqual([5, "hit"]);
  expect(await second.kill("SIGTERM")).toBe(0);
  expect(existsSync(join(folder, "redis"))).toBe(false);

  const third = await start(withRedis);
  expect(third.output()).toMatch(/private Redis[^]*Rooms moved there from .*: 1\./);
  expect(await resume(third, { row: 9, col: 9 })).toEqual([6, "miss"]);
  await expectRefused(withoutRedis);
  await third.kill("SIGTERM");

  const fourth = await start(withoutRedis);
  expect(fourth.output()).toContain(`The games in ${folder}/redis are not served until Redis`);
});

test("the appends of many rooms share a commit", async () => {
  const store = await openStore();
  const transactions = vi.spyOn(store.database, "transaction");
  const rooms = Array.from({ length: 200 }, (_, index) => `ROOM${index}`);
  await Promise.all(rooms.map((room) => write(store.logs, room, ["aaaaaa[]", "bbbbbb[]"])));

  expect(transactions).toHaveBeenCalledTimes(2);
  expect(await storedRooms(store)).toHaveLength(200);
});

test("expired logs are deleted, and their codes can be used again", async () => {
  const open = sqliteBackend.fresh();
  const store = await openStore(open);
  const brief = Array.from({ length: 50 }, (_, index) => `BRIEF${index}`);
  await Promise.all([...brief, "AGAIN"].map((room) => write(store.logs, room, ["aaaaaa[]"], 0)));
  await write(store.logs, "AGAIN", ["bbbbbb[]"]);
  await store.logs.reserveCode("key", "OLD", 0);
  await openStore(open);

  await expect.poll(() => storedRooms(store)).toEqual(["AGAIN"]);
  expect(await rowsOf(store, "select * from battleship_room_codes")).toEqual([]);
  expect(await store.logs.read("AGAIN", 0)).toEqual(["bbbbbb[]"]);
});

test("a full disk is an outage, stores nothing, and passes", async () => {
  const store = await openStore();
  await write(store.logs, "ROOM", ["aaaaaa[]"]);
  await rowsOf(store, "pragma max_page_count = 1");
  const large = { after: "aaaaaa", entry: `bbbbbb${"x".repeat(100_000)}`, ttlMs: HOUR_MS };
  const failedFrom = Date.now();
  await expect(store.logs.append("ROOM", large)).rejects.toThrow(StoreError);
  expect(store.lastOutageAt()).toBeGreaterThanOrEqual(failedFrom);
  expect(await store.logs.read("ROOM", 0)).toEqual(["aaaaaa[]"]);

  await rowsOf(store, "pragma max_page_count = 100000");
  expect(await store.logs.append("ROOM", large)).toBe(true);
});

test("a move that was cut short is finished, and replaces no other game", async () => {
  const [store, target] = [await openStore(), memoryStore().logs];
  const log = ["aaaaaa[]", "bbbbbb[]", "cccccc[]"];
  for (const room of ["NEW", "HALF", "AHEAD", "OTHER"]) await write(store.logs, room, log);
  await store.logs.reserveCode("key", "FIRST", HOUR_MS);
  await write(target, "HALF", log.slice(0, 1));
  await write(target, "AHEAD", [...log, "dddddd[]"]);
  await write(target, "OTHER", ["zzzzzz[]"]);

  expect(await moveRooms(store.database, target)).toEqual({ moved: 3, left: ["OTHER"] });
  const read = ["NEW", "HALF", "AHEAD", "OTHER"].map((room) => target.read(room, 0));
  expect(await Promise.all(read)).toEqual([log, log, [...log, "dddddd[]"], ["zzzzzz[]"]]);
  expect(await target.reserveCode("key", "SECOND", HOUR_MS)).toBe("FIRST");
  expect(await storedRooms(store)).toEqual(["OTHER"]);
});
