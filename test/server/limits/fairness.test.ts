/** What one address can do with the default limits on. `npm run bench:fairness` has the timings. */
import { expect, test } from "vitest";
import { maxRoomBytes } from "../../../server/rooms/log/size.ts";
import { isShotEvent } from "../../../shared/protocol/events.ts";
import { redisBackend, startLocalNode } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";
import { ask, stopClock, tally } from "./clients.ts";

const backend = redisBackend();
const OPTIONS = { trustProxy: 1, loadToken: "token" };
const STRANGER = { extraHeaders: { "x-forwarded-for": "192.0.2.1" } };
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));
const start = async (open = backend.fresh()) => startLocalNode(await open(), OPTIONS);

/** A hunt that has had more shots than one page of its log holds. The ship is never found. */
async function playLongHunt(url, shots = 2100) {
  const [hider, hunter] = await times(2, () => connectPeer(url, { auth: { loadToken: "token" } }));
  const { room, rules } = (await hider.must("create", { rules: { preset: "hunt", size: 46 } }))
    .view;
  await hider.must("place", { room, ships: [{ row: 45, col: 44, direction: "E", length: 2 }] });
  await hunter.must("join", { room });
  const cellOf = (n) => ({ row: Math.floor(n / 46), col: n % 46 });
  const fire = (n) => hunter.must("fire", { room, id: `${n}`, cells: [cellOf(n)] });
  for (let from = 0; from < shots; from += 100) await times(100, (n) => fire(from + n));
  return { room, rules, hunter, fire };
}

test.each([
  [30, { fleet: [5, 4, 4, 3, 3, 3, 2, 2, 2, 2], touching: false }],
  [100, { preset: "sea-battle" }],
])("a class of %i all play the computer at once under %j", async (count, rules) => {
  const { url } = await start();
  const pupils = await times(count, () => connectPeer(url));
  const play = async (n) => {
    const { room } = (await pupils[n].must("create", { rules, opponent: "expert" })).view;
    await pupils[n].must("place", { room, random: true });
    return pupils[n].codeOf("fire", { room, cells: [{ row: 0, col: 0 }] });
  };
  expect(await tally(count, play)).toEqual({ ok: count });
});

test("after 120 browsers have each asked about 5 expired rooms, right codes work", async () => {
  const { url } = await start();
  const { room } = (await (await connectPeer(url)).must("create", {})).view;
  const status = async (code) => (await ask(url, `/api/rooms/${code}`)).status;
  for (let round = 0; round < 5; round++) {
    expect(await tally(120, () => status("ZZZZZZZZ"))).toEqual({ 404: 120 });
  }
  expect(await status(room)).toBe(200);
  await (await connectPeer(url)).must("join", { room });
});

test("a stranger is served before the long games that another address asked for", async () => {
  const open = backend.fresh("long");
  const first = await start(open);
  const { room, rules, hunter } = await playLongHunt(first.url);
  await hunter.must("resign", { room });
  const { events } = (await hunter.must("record", { room })).record;
  expect(events.filter(isShotEvent)).toHaveLength(2100);
  const stored = await backend.redis.send("MEMORY", "USAGE", `long:{${room}}:log`, "SAMPLES", 0);
  expect(stored).toBeLessThan(maxRoomBytes(rules));

  const { url } = await start(open);
  const { fire } = await startHunt(url);
  const [reader, stranger] = [await connectPeer(url), await connectPeer(url, STRANGER)];
  const records = Array.from({ length: 20 }, () => reader.must("record", { room }));
  await records[0];
  await Promise.all([fire(5, 5), stranger.must("create", {})]);
  expect(reader.received.length).toBeLessThan(15);
  expect((await Promise.all(records)).at(-1).record.events).toEqual(events);
});

test("a long game's view that waits its turn still joins up with the events after it", async () => {
  const { url } = await start();
  const { room, fire } = await playLongHunt(url, 500);
  const spectators = await times(20, () => connectPeer(url));
  const watching = spectators.map((spectator) => spectator.must("watch", { room }));
  await times(50, (n) => fire(500 + n));
  const views = await Promise.all(watching);
  await fire(550);
  for (const [n, spectator] of spectators.entries()) {
    await spectator.next("miss", ({ row, col }) => row * 46 + col === 550);
    const { seq, seats } = views[n].view;
    const events = spectator.events();
    expect(events.map((event) => event.seq)).toEqual(events.map((_, index) => seq + 1 + index));
    expect(seats[1].shots.length + events.filter(isShotEvent).length).toBe(551);
  }
});

test("an address opens rooms that could fill 128 MiB, and is then told how long to wait", async () => {
  const advance = stopClock();
  const { url } = await start();
  const peers = await times(3, () => connectPeer(url));
  const large = { rules: { size: 100 } };
  const open = (n) => peers[n % 3].codeOf("create", large);
  expect(await tally(140, open)).toEqual({ ok: 133, "rate-limited": 7 });
  const late = await connectPeer(url);
  const { details } = (await late.send("create", large)).error;
  expect(details.cause).toBe("storage");
  await (await connectPeer(url, STRANGER)).must("create", large);
  advance(details.retryAfterMs + 1);
  await late.must("create", large);
});
