/** Freeing a seat, taking back a rematch, and looking at a room without entering it. */
import { expect, test } from "vitest";
import { MemoryData, memoryStore } from "../../../server/store/memory.ts";
import { startLocalNode, withoutPublications } from "../../support/local-node.ts";
import { connectPeer, patrolBoatAt, startHunt } from "../../support/peer.ts";

const causeOf = async (peer, ...command) => (await peer.send(...command)).error?.details?.cause;

test("an unseated guest on a stale node gets nothing of the next guest's, and stays out", async () => {
  const data = new MemoryData();
  const { url } = await startLocalNode(memoryStore(data));
  const stale = await startLocalNode(withoutPublications(memoryStore(data)));
  const [host, successor, spectator] = await Promise.all([0, 1, 2].map(() => connectPeer(url)));
  const guest = await connectPeer(stale.url);
  const { room } = (await host.must("create", { rules: { fleet: [2] } })).view;
  await guest.must("join", { room });
  await guest.must("chat", { room, text: "rude" });
  await spectator.must("watch", { room });
  expect(await causeOf(guest, "unseat", { room })).toBe("not-host");

  await host.must("unseat", { room, id: "u" });
  expect(await spectator.next("view")).toMatchObject({ seats: [{}, null], chat: [], host: 0 });
  await successor.must("join", { room });
  await host.must("unseat", { room, id: "u" });
  await successor.must("place", { room, ships: [patrolBoatAt(7, 7)] });

  expect(await causeOf(guest, "join", { room })).toBe("unseated");
  expect(await guest.next("dropped")).toMatchObject({ room, cause: "unseated" });
  expect(guest.events().at(-1)).toMatchObject({ type: "unseated", seat: 1 });
  expect((await guest.must("preview", { room })).view.you).toBeNull();
  expect(JSON.stringify(guest.received)).not.toContain("direction");
  expect(await causeOf(host, "unseat", { room })).toBe("guest-has-played");
});

test("a hunter who has not fired can be unseated, which stops the clock until the next one", async () => {
  const { url } = await startLocalNode();
  const { room, hider, hunter } = await startHunt(url, { rules: { turnSeconds: 60 } });
  await hider.must("unseat", { room });
  expect(await hider.next("view")).toMatchObject({ phase: "placing", turn: null, deadline: null });
  expect(await hunter.codeOf("fire", { room, cells: [{ row: 0, col: 0 }] })).toBe("not-seated");
  expect(await causeOf(hider, "unseat", { room })).toBe("no-guest");

  const next = await connectPeer(url);
  expect((await next.must("join", { room })).view).toMatchObject({ you: 1, turn: 1 });
  await next.must("fire", { room, cells: [{ row: 0, col: 0 }] });
  expect(await causeOf(hider, "unseat", { room })).toBe("guest-has-played");
});

test("a seat is freed 20 times, and never the computer's", async () => {
  const { url } = await startLocalNode();
  const host = await connectPeer(url);
  const { room } = (await host.must("create", {})).view;
  const causes = [];
  for (let count = 0; count <= 20; count++) {
    await (await connectPeer(url)).must("join", { room });
    causes.push(await causeOf(host, "unseat", { room }));
  }
  expect(causes).toEqual([...Array(20), "too-many-unseats"]);
  const { view } = await host.must("create", { opponent: "easy", rules: { preset: "hunt" } });
  expect(await causeOf(host, "unseat", { room: view.room })).toBe("no-guest");
});

test("a withdrawn offer is no offer, even if its command arrives again", async () => {
  const { room, hider, hunter, spectator } = await startHunt((await startLocalNode()).url);
  await hunter.must("resign", { room });
  await hider.must("rematch", { room, id: "offer" });
  await hider.must("rematch", { room, withdraw: true });
  expect((await spectator.next("view")).seats[0].wantsRematch).toBe(false);
  await hunter.must("rematch", { room });
  await hider.must("rematch", { room, id: "offer" });
  expect((await spectator.must("watch", { room })).view.next).toBeNull();
  expect(
    spectator
      .events()
      .slice(-3)
      .map(({ type }) => type),
  ).toEqual(["rematch", "withdrawn", "rematch"]);

  await hider.must("rematch", { room });
  expect(await causeOf(hunter, "rematch", { room, withdraw: true })).toBe("rematch-agreed");
});

test("an offer that is withdrawn while the rematch's room is being opened settles nothing", async () => {
  const data = new MemoryData();
  const [a, b] = [await startLocalNode(memoryStore(data)), await startLocalNode(memoryStore(data))];
  const { room, hider, hunter, spectator } = await startHunt([a.url, b.url]);
  await hunter.must("resign", { room });
  await hider.must("rematch", { room });
  const { reserveCode } = b.store.logs;
  b.store.logs.reserveCode = async (...args) => {
    await hider.must("rematch", { room, withdraw: true });
    return reserveCode(...args);
  };
  await hunter.must("rematch", { room });

  const { view } = await spectator.must("watch", { room });
  expect([view.next, ...view.seats.map((seat) => seat.wantsRematch)]).toEqual([null, false, true]);
});

test("an offer is taken back ten times", async () => {
  const { room, hider } = await startHunt((await startLocalNode()).url);
  await hider.must("resign", { room });
  const causes = [];
  for (let count = 0; count <= 10; count++) {
    await hider.must("rematch", { room });
    causes.push(await causeOf(hider, "rematch", { room, withdraw: true }));
  }
  expect(causes).toEqual([...Array(10), "too-many-withdrawals"]);
});

test("a preview of a private room shows its invitation, then nothing but to its players", async () => {
  const { url } = await startLocalNode();
  const [host, guest, stranger] = await Promise.all([0, 1, 2].map(() => connectPeer(url)));
  const { room } = (await host.must("create", { name: "Ann", watchable: false })).view;
  await host.must("place", { room, random: true });
  await host.must("chat", { room, text: "A note" });
  expect((await stranger.must("preview", { room })).view).toMatchObject({
    ...{ you: null, chat: [], rules: { size: 10 }, spectators: 0 },
    seats: [{ name: "Ann", ships: null }, null],
  });

  await guest.must("join", { room });
  expect(await stranger.codeOf("preview", { room })).toBe("no-spectators");
  expect((await guest.must("preview", { room })).view).toMatchObject({
    you: 1,
    seats: [{ ships: null }, {}],
  });
  expect(stranger.received.filter(({ type }) => type !== "reply")).toEqual([]);
});

test("cancelling a search by its ticket reports its own match, and no older one", async () => {
  const { url } = await startLocalNode();
  const [ann, bo] = [await connectPeer(url), await connectPeer(url)];
  await ann.must("queue", { preset: "classic", id: "first" });
  const { room } = await bo.must("queue", { preset: "classic" });

  expect(await ann.send("unqueue", { ticket: "never sent" })).toEqual({ ok: true });
  expect(await ann.send("unqueue", { ticket: "first" })).toEqual({ ok: true, room });
});

test.each(["\u200b", "\u3164 \u2800", "\u202e\ufe0f\u00ad", "\u0007\n"])(
  "the invisible text %j is no line and no name",
  async (text) => {
    const peer = await connectPeer((await startLocalNode()).url);
    const { room, seats } = (await peer.must("create", { name: text })).view;
    expect([seats[0].name, await causeOf(peer, "chat", { room, text })]).toEqual([
      null,
      "empty-line",
    ]);
    await peer.must("chat", { room, text: `${text}.` });
  },
);

test("ping gives the server's time, to anyone", async () => {
  const peer = await connectPeer((await startLocalNode()).url, { secret: null });
  const before = Date.now();
  const { now } = await peer.must("ping", {});
  expect(now >= before && now <= Date.now()).toBe(true);
});
