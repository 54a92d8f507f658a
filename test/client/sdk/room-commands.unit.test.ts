/** The SDK's calls for leavers, rematches and previews, against real nodes. */
import { expect, test } from "vitest";
import { MemoryData, memoryStore } from "../../../server/store/memory.ts";
import { tagOf } from "../../../server/store/store.ts";
import { memoryBackend, startLocalNode, withoutPublications } from "../../support/local-node.ts";
import { patrolBoatAt } from "../../support/peer.ts";
import { newClient, untilStatus } from "./clients.ts";

async function startRoom({ options = {}, store = undefined, ...settings } = {}) {
  const node = await startLocalNode(store, settings);
  const [ann, bo, stranger] = [0, 1, 2].map(() => newClient(node.url));
  const host = await ann.create({ name: "Ann", rules: { size: 5, fleet: [2] }, ...options });
  return { node, ann, bo, stranger, host, guest: await bo.join(host.code) };
}

async function startFiring(options) {
  const started = await startRoom(options);
  for (const room of [started.host, started.guest])
    await room.place({ ships: [patrolBoatAt(0, 0)] });
  await started.host.untilTurnOrEnd();
  return started;
}

async function endGame() {
  const started = await startFiring();
  await started.guest.resign();
  await started.host.until(({ phase }) => phase === "ended");
  return started;
}

test("untilTurnOrEnd gives a player their turn, and a spectator only the end", async () => {
  const { host, guest, stranger } = await startRoom();
  const waits = [guest, await stranger.watch(host.code)].map((room) => room.untilTurnOrEnd());
  for (const room of [host, guest]) await room.place({ random: true });
  await host.untilTurnOrEnd();
  await host.fire({ row: 4, col: 4 });
  expect(await waits[0]).toMatchObject({ phase: "firing", turn: 1 });
  await host.resign();
  expect(await waits[1]).toMatchObject({ phase: "ended" });
});

test("a game is claimed once the opponent who owes a move has gone", async () => {
  const { host, bo } = await startFiring({ claimSeconds: 0.2 });
  await host.fire({ row: 4, col: 4 });
  await expect(host.claim()).rejects.toMatchObject({ details: { cause: "nothing-to-claim" } });
  bo.close();
  const { seats } = await host.until((view) => view.seats[0].claimAt !== null);
  await expect.poll(() => host.now()).toBeGreaterThan(seats[0].claimAt + host.roundTripMs);
  await host.claim();
  expect(host.view).toMatchObject({ phase: "ended", reason: "abandoned", winner: null });
});

test("an unseated guest's room closes with that cause, and stays closed", async () => {
  const { host, guest, bo, stranger } = await startRoom();
  const closed = new Promise((resolve) => guest.onClose(resolve));
  await host.unseat();
  const refusal = { code: "not-allowed", details: { cause: "unseated" } };
  expect(await closed).toMatchObject(refusal);
  bo.refresh();
  await expect(guest.place({ random: true })).rejects.toMatchObject(refusal);
  await expect(bo.join(host.code)).rejects.toMatchObject(refusal);

  const successor = await stranger.join(host.code);
  await successor.place({ random: true });
  expect([successor.view.you, guest.view.seats[1]]).toEqual([1, null]);
});

test("a guest who was unseated while offline learns it on reconnecting", async () => {
  const open = memoryBackend.fresh();
  const [first, second] = [await startLocalNode(await open()), await startLocalNode(await open())];
  const host = await newClient(first.url).create();
  const guest = await newClient(second.url).join(host.code);
  const closed = new Promise((resolve) => guest.onClose(resolve));
  await second.close();
  await host.unseat();
  await startLocalNode(await open(), { port: second.port });

  expect(await closed).toMatchObject({ code: "not-allowed", details: { cause: "unseated" } });
  expect(host.view.seats[1]).toBeNull();
});

test("preview shows a private invitation, and takes no seat", async () => {
  const { url } = await startLocalNode();
  const [ann, bo] = [newClient(url), newClient(url)];
  const { code } = await ann.create({ name: "Ann", watchable: false });
  expect(await bo.preview(code)).toMatchObject({ you: null, seats: [{ name: "Ann" }, null] });
  expect(await ann.preview(code)).toMatchObject({ you: 0, spectators: 0, seats: [{}, null] });
});

test("an offer of a rematch is withdrawn", async () => {
  const { host, guest } = await endGame();
  await host.rematch();
  await guest.until((view) => view.seats[0].wantsRematch);
  await host.rematch({ withdraw: true });
  await guest.rematch();
  expect(guest.view).toMatchObject({
    next: null,
    seats: [{ wantsRematch: false }, { wantsRematch: true }],
  });
});

test("followRematch takes both players and a spectator to the next room, and leaves the last", async () => {
  const { host, guest, stranger } = await startFiring();
  const rooms = [host, guest, await stranger.watch(host.code)];
  const following = Promise.all(rooms.map((room) => room.followRematch()));
  await host.resign();

  const views = (await following).map(({ view }) => [view.room, view.previous, view.you]);
  expect(views).toEqual([1, 0, null].map((you) => [host.view.next, host.code, you]));
  await expect(host.chat("hello")).rejects.toMatchObject({ code: "closed" });
});

test("a signal ends followRematch and withdraws its offer", async () => {
  const { host, guest } = await endGame();
  const controller = new AbortController();
  const following = host.followRematch({ signal: controller.signal });
  await guest.until((view) => view.seats[0].wantsRematch);
  controller.abort();
  expect(await following).toBeNull();
  expect(host.view.seats[0].wantsRematch).toBe(false);
});

test("a rematch that was agreed before the signal is followed, though its news had not come", async () => {
  const open = memoryBackend.fresh();
  const [stale, fresh] = [
    await startLocalNode(withoutPublications(await open())),
    await startLocalNode(await open()),
  ];
  const host = await newClient(stale.url).create();
  const guest = await newClient(fresh.url).join(host.code);
  for (const room of [guest, host]) await room.place({ random: true });
  await host.resign();
  const controller = new AbortController();
  const following = host.followRematch({ signal: controller.signal });
  await guest.until((view) => view.seats[0].wantsRematch);
  await guest.rematch();
  controller.abort();
  expect((await following).code).toBe(guest.view.next);
});

test("a room in a newer format waits, through reconnections, for a node that can read it", async () => {
  const data = new MemoryData();
  const store = memoryStore(data);
  const { node, ann, host } = await startFiring({ store });
  const other = await ann.create();
  const after = tagOf(data.logs.get(host.code).at(-1));
  const append = { after, entry: 'newtag[1,["?"]]', ttlMs: 60_000 };
  await store.logs.append(host.code, append);
  const shot = host.fire({ row: 0, col: 0 });
  await untilStatus(ann, "offline");
  expect(ann.statuses).toEqual(["online", "waiting", "offline"]);
  await other.chat("still here");

  // The upgraded node is one that finds nothing in the log that it cannot read.
  await node.close();
  data.logs.get(host.code).pop();
  await startLocalNode(memoryStore(data), { port: node.port });
  expect((await shot).results).toEqual(["hit"]);
  expect(host.view.seats[0].stats.fired).toBe(1);
  await expect.poll(() => ann.status).toBe("online");
});
