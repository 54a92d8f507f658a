/** What every store promises. */
import { expect, onTestFinished, test } from "vitest";
import { lobbyContract } from "./lobby-contract.ts";

const HOUR_MS = 3_600_000;
const here = { online: [true, false], spectators: 12 };

export function storeContract(backend) {
  lobbyContract(backend);

  async function twoStores() {
    const open = backend.fresh();
    const stores = [await open(), await open()];
    onTestFinished(async () => void (await Promise.all(stores.map((store) => store.close()))));
    return stores;
  }
  const append = (store, after, entry, ttlMs = HOUR_MS, room = "ROOM") =>
    store.logs.append(room, { after, entry, ttlMs });

  async function listen(store, room = "ROOM") {
    const heard = [];
    let stop;
    await new Promise((onSubscribed) => {
      const onEntry = (entry, after) => heard.push([after, entry]);
      const onPresence = () => heard.push("presence");
      stop = store.feed.subscribe(room, { onEntry, onPresence, onSubscribed });
    });
    return { heard, stop };
  }

  test("a log gives back its entries, in order and unchanged, from any index", async () => {
    const [a, b] = await twoStores();
    const odd = 'bbbbbb[" \\n ☃ 🚢"]';
    expect(await b.logs.read("ROOM", 0)).toEqual([]);
    expect(await append(a, null, "aaaaaa[1]")).toBe(true);
    expect(await append(a, "aaaaaa", odd)).toBe(true);

    expect(await b.logs.read("ROOM", 0)).toEqual(["aaaaaa[1]", odd]);
    expect(await b.logs.read("ROOM", 1)).toEqual([odd]);
    expect(await b.logs.read("ROOM", 2)).toEqual([]);
    expect(await b.logs.read("OTHER", 0)).toEqual([]);
  });

  test("an append that does not name the log's last entry writes nothing", async () => {
    const [store] = await twoStores();
    expect(await append(store, "aaaaaa", "xxxxxx[]")).toBe(false);
    await append(store, null, "aaaaaa[]");
    await append(store, "aaaaaa", "bbbbbb[]");

    for (const stale of [null, "aaaaaa", "zzzzzz"]) {
      expect(await append(store, stale, "xxxxxx[]")).toBe(false);
    }
    expect(await store.logs.read("ROOM", 0)).toEqual(["aaaaaa[]", "bbbbbb[]"]);
  });

  test("of many appends at the same place, exactly one succeeds", async () => {
    const stores = await twoStores();
    const entries = Array.from({ length: 20 }, (_, i) => `tag-${10 + i}[]`);
    const won = await Promise.all(entries.map((entry, i) => append(stores[i % 2], null, entry)));

    expect(await stores[0].logs.read("ROOM", 0)).toEqual(entries.filter((_, i) => won[i]));
    expect(won.filter(Boolean)).toHaveLength(1);
  });

  test("a log expires as its latest append says", async () => {
    const [store] = await twoStores();
    await append(store, null, "aaaaaa[]");
    await append(store, "aaaaaa", "bbbbbb[]", 20);
    await expect.poll(() => store.logs.read("ROOM", 0)).toEqual([]);
  });

  test("a node hears the entries of the rooms that it subscribes to, and no others", async () => {
    const [a, b] = await twoStores();
    await listen(a);
    const [room, left] = [await listen(b), await listen(b, "LEFT")];
    left.stop();
    await append(a, null, "llllll[]", HOUR_MS, "LEFT");
    await append(a, null, "aaaaaa[1 2]");
    await append(a, "aaaaaa", "bbbbbb[]");

    await expect.poll(() => room.heard).toHaveLength(2);
    expect(room.heard).toEqual([
      [null, "aaaaaa[1 2]"],
      ["aaaaaa", "bbbbbb[]"],
    ]);
    expect(left.heard).toEqual([]);
  });

  test("the first code that is reserved under a key stays", async () => {
    const [a, b] = await twoStores();
    expect(await a.logs.reserveCode("key", "FIRST", HOUR_MS)).toBe("FIRST");
    expect(await b.logs.reserveCode("key", "SECOND", HOUR_MS)).toBe("FIRST");
    expect(await b.logs.reserveCode("other", "SECOND", HOUR_MS)).toBe("SECOND");
  });

  test("a lease shows on other nodes, which are told, until it is ended", async () => {
    const [a, b] = await twoStores();
    const { heard } = await listen(b);
    expect(await a.leases.exchange("ROOM", { presence: here, ttlMs: HOUR_MS })).toEqual([]);
    expect(await b.leases.exchange("ROOM", null)).toEqual([here]);
    await expect.poll(() => heard).toEqual(["presence"]);

    await a.leases.exchange("ROOM", null);
    expect(await b.leases.exchange("ROOM", null)).toEqual([]);
  });

  test("a lease carries the times at which the players left", async () => {
    const [a, b] = await twoStores();
    const presence = { ...here, leftAt: [0, 1_800_000_000_000] };
    await a.leases.exchange("ROOM", { presence, ttlMs: HOUR_MS });
    expect(await b.leases.exchange("ROOM", null)).toEqual([presence]);
  });

  test("a lease that is not renewed ends, while another on the room goes on", async () => {
    const [a, b] = await twoStores();
    const lasting = { presence: here, ttlMs: HOUR_MS };
    await b.leases.exchange("ROOM", lasting);
    await a.leases.exchange("ROOM", { presence: here, ttlMs: 20 });

    await expect.poll(() => b.leases.exchange("ROOM", lasting)).toEqual([]);
    expect(await a.leases.exchange("ROOM", null)).toEqual([here]);
  });
}
