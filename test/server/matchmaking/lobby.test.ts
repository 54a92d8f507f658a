import { describe, expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { memoryBackend, redisBackend, startLocalNodes } from "../../support/local-node.ts";
import { connectPeer, patrolBoatAt, startHunt } from "../../support/peer.ts";

const getJson = async (url) => (await fetch(url)).json();

describe.each([
  ["memory", () => memoryBackend],
  ["Redis", () => redisBackend()],
])("two nodes on %s", (_, backendOf) => {
  const backend = backendOf();

  test("twelve players who queue at once end up in six timed rooms", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const peers = await Promise.all(Array.from({ length: 12 }, (_, i) => connectPeer(urls[i % 2])));
    await Promise.all(
      peers.map((peer, i) => peer.must("queue", { preset: "salvo", name: `P${i}` })),
    );

    const seats = new Set();
    for (const [i, peer] of peers.entries()) {
      const { view } = await peer.must("join", { room: (await peer.next("matched")).room });
      expect(view).toMatchObject({ rules: { turnRule: "salvo", turnSeconds: 30 }, listed: true });
      expect([view.seats[view.you].name, view.deadline]).toEqual([`P${i}`, expect.any(Number)]);
      expect(peer.received.filter(({ type }) => type === "matched")).toHaveLength(1);
      seats.add(view.room).add(view.room + view.you);
    }
    expect(seats.size).toBe(6 + 12);
  });

  test("nobody is matched with themselves, or with someone who has gone", async () => {
    const { urls, nodes } = await startLocalNodes(backend, 2);
    const [gone, withdrawn, ann, bo] = await Promise.all(
      [0, 1, 0, 1].map((i) => connectPeer(urls[i])),
    );
    const twin = await connectPeer(urls[1], { secret: ann.secret });
    const ticket = { preset: "classic" };
    const { tickets } = nodes[0].store;
    const { step } = tickets;
    const abandoned = new Promise((resolve) => {
      tickets.step = (...args) => step(...args).finally(() => args[0] === "abandon" && resolve());
    });
    await gone.must("queue", ticket);
    gone.socket.disconnect();
    await abandoned;

    expect(await withdrawn.send("queue", ticket)).toEqual({ ok: true });
    expect(await withdrawn.send("unqueue", {})).toEqual({ ok: true });
    for (const peer of [ann, twin]) expect(await peer.send("queue", ticket)).toEqual({ ok: true });
    const { room } = await bo.must("queue", { ...ticket, id: "q" });

    for (const peer of [ann, twin, bo]) expect(await peer.next("matched")).toMatchObject({ room });
    expect(await bo.must("queue", { ...ticket, id: "q" })).toMatchObject({ room });
    expect(await ann.must("unqueue", {})).toMatchObject({ room });
    expect(await ann.codeOf("queue", { preset: "hunt" })).toBe("bad-rules");
  });

  test("a search that was cancelled before its queue arrived pairs nobody", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const [slow, stranger] = [await connectPeer(urls[0]), await connectPeer(urls[1])];
    const reconnected = await connectPeer(urls[1], { secret: slow.secret });
    await stranger.must("queue", { preset: "classic" });
    await reconnected.must("unqueue", { ticket: "late" });

    expect(await slow.send("queue", { preset: "classic", id: "late" })).toEqual({ ok: true });
    expect(await slow.must("queue", { preset: "classic", id: "next" })).toHaveProperty("room");
  });

  test("the SDK keeps its ticket through a restart, and can give it up", async () => {
    const { urls, nodes, start } = await startLocalNodes(backend, 2);
    const [ann, bo] = urls.map((url) => connect(url, { secret: newSecret() }));
    onTestFinished(() => [ann, bo].forEach((client) => client.close()));
    const search = new AbortController();
    const givenUp = bo.quickMatch({ preset: "classic", signal: search.signal });
    await bo.create();
    search.abort();
    expect(await givenUp).toBeNull();

    const waiting = ann.quickMatch({ preset: "classic" });
    await ann.create();
    await nodes[0].close();
    await start({ port: nodes[0].port });
    const rooms = await Promise.all([waiting, bo.quickMatch({ preset: "classic" })]);
    expect(rooms[0].code).toBe(rooms[1].code);
  });

  test("the list has the listed rooms that a stranger can join or watch, newest first", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const listed = async () =>
      (await getJson(`${urls[1]}/api/rooms`)).rooms.map(({ room }) => room);
    await startHunt(urls[0]);
    await startHunt(urls[0], { listed: true, watchable: false });
    const live = await startHunt(urls[0], { listed: true, name: "Ann" });
    const host = await connectPeer(urls[0]);
    const open = (await host.must("create", { listed: true })).view.room;
    await expect.poll(listed).toEqual([open, live.room]);

    const first = await getJson(`${urls[1]}/api/rooms?limit=1`);
    const stats = { fired: 0, hits: 0, misses: 0, sunk: 0 };
    expect(await getJson(`${urls[1]}/api/rooms?limit=1&after=${first.next}`)).toEqual({
      rooms: [
        {
          ...{ room: live.room, phase: "firing", rated: false, watchable: true, spectators: 1 },
          rules: expect.objectContaining({ mode: "hunt", turnSeconds: 30 }),
          seats: ["Ann", null].map((name) => ({ name, bot: null, account: null, stats })),
        },
      ],
      next: null,
    });
    expect((await fetch(`${urls[1]}/api/rooms?limit=0`)).status).toBe(400);

    host.socket.disconnect();
    await live.hunter.must("resign", { room: live.room });
    await expect.poll(listed).toEqual([]);
  });

  test("two requests for a rematch, however they cross, open one room with swapped seats", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const ships = [patrolBoatAt(0, 0), { row: 5, col: 0, direction: "E", length: 4 }];
    const { room, hider, hunter, spectator } = await startHunt(urls, { ships, name: "Ann" });
    expect(await hider.codeOf("rematch", { room })).toBe("wrong-phase");
    await hunter.must("resign", { room });
    expect(await spectator.codeOf("rematch", { room })).toBe("not-seated");
    await Promise.all([hider, hunter, hider, hunter].map((peer) => peer.must("rematch", { room })));

    const { next } = await spectator.next("rematch", (event) => event.next);
    expect((await spectator.must("watch", { room })).view).toMatchObject({ next, seq: 7 });
    expect((await hider.must("join", { room: next })).view).toMatchObject({
      ...{ you: 1, previous: room, phase: "placing", rules: { fleet: [4, 2] } },
      seats: [{ name: null }, { name: "Ann" }],
    });
  });

  test("chat reaches everyone once, as it was written, within its limits", async () => {
    const { urls } = await startLocalNodes(backend, 2, { rateLimits: false });
    const { room, hider, hunter, spectator } = await startHunt(urls);
    const line = { room, id: "a", text: "<b>hi</b> \u001b[2J 🚢" };
    await Promise.all([hider.must("chat", line), hider.must("chat", line)]);
    expect(await hunter.next("chat")).toMatchObject({ seat: 0, text: line.text });

    expect(await spectator.codeOf("chat", line)).toBe("not-seated");
    expect(await hider.codeOf("chat", { room, text: " " })).toBe("bad-request");
    expect(await hider.codeOf("chat", { room, text: "x".repeat(281) })).toBe("too-large");
    for (let i = 1; i < 200; i++) await hider.must("chat", { room, text: "x".repeat(280) });
    expect(await hider.codeOf("chat", { room, text: "one more" })).toBe("too-large");
    expect(await hunter.codeOf("chat", { room, text: "mine" })).toBe("ok");
    expect((await spectator.must("watch", { room })).view.chat).toHaveLength(201);
  });

  test("a record is the ended game as a spectator saw it, for those who may watch", async () => {
    const { urls } = await startLocalNodes(backend, 2, { chat: false });
    const { room, hider, spectator, fire } = await startHunt(urls);
    expect(await hider.codeOf("chat", { room, text: "hi" })).toBe("not-allowed");
    expect(await hider.codeOf("record", { room })).toBe("wrong-phase");
    expect((await fetch(`${urls[0]}/api/rooms/${room}/record`)).status).toBe(409);
    for (const col of [0, 1]) await fire(0, col);
    await spectator.next("ended");

    const { record } = await hider.must("record", { room });
    expect(record).toMatchObject({ format: 1, room, rules: { mode: "hunt" } });
    expect(record.events.slice(1)).toEqual(spectator.events());
    expect(await getJson(`${urls[1]}/api/rooms/${room}/record`)).toEqual(record);

    const closed = await startHunt(urls, { watchable: false });
    await closed.hider.must("resign", { room: closed.room });
    expect(await closed.hunter.codeOf("record", { room: closed.room })).toBe("ok");
    expect(await spectator.codeOf("record", { room: closed.room })).toBe("no-spectators");
    expect((await fetch(`${urls[0]}/api/rooms/${closed.room}/record`)).status).toBe(403);
  });

  test("the record of an aborted game shows no ship", async () => {
    const peer = await connectPeer((await startLocalNodes(backend, 1)).urls[0]);
    const { room } = (await peer.must("create", {})).view;
    await peer.must("place", { room, random: true });
    await peer.must("resign", { room });
    expect(JSON.stringify(await peer.must("record", { room }))).not.toMatch(/direction|salt/);
  });
});
