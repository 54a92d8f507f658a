import { describe, expect, test } from "vitest";
import { foldEvent } from "../../../shared/room/fold.ts";
import { withoutPublications, memoryBackend, redisBackend } from "../../support/local-node.ts";
import { startLocalNode, startLocalNodes } from "../../support/local-node.ts";
import { connectPeer, patrolBoatAt, startHunt } from "../../support/peer.ts";

const typesOf = (messages) => messages.map(({ type }) => type).filter((t) => t !== "presence");
const withoutPresence = (view) => ({
  ...view,
  now: 0,
  spectators: 0,
  seats: view.seats.map((seat) => seat && { ...seat, online: false }),
});

describe.each([
  ["memory", () => memoryBackend],
  ["Redis", () => redisBackend()],
])("two nodes on %s", (_, backendOf) => {
  const backend = backendOf();

  /** The second node hears nothing of the first. */
  async function startFreshAndStale() {
    const open = backend.fresh();
    const nodes = [
      await startLocalNode(await open()),
      await startLocalNode(withoutPublications(await open())),
    ];
    return nodes.map((node) => node.url);
  }

  test("both players and the spectator get every event once, in order", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const { room, hider, hunter, spectator, fire } = await startHunt(urls);

    expect(await fire(5, 5)).toEqual({ ok: true, seq: 5, results: ["miss"] });
    expect(await fire(0, 0)).toEqual({ ok: true, seq: 6, results: ["hit"] });
    expect(await fire(0, 1)).toEqual({ ok: true, seq: 8, results: ["sunk"] });

    const shots = ["miss", "hit", "sunk", "ended"];
    await Promise.all([hider.next("ended"), spectator.next("ended")]);
    expect(typesOf(hider.events())).toEqual(["placed", "joined", "turn", ...shots]);
    expect(typesOf(spectator.events())).toEqual(["placed", "joined", "turn", ...shots]);
    const replies = ["reply", "miss", "reply", "hit", "reply", "sunk", "ended", "reply"];
    expect(typesOf(hunter.received)).toEqual(replies);

    for (const [peer, command] of [
      [hider, "join"],
      [hunter, "join"],
      [spectator, "watch"],
    ]) {
      const folded = peer.events().reduce(foldEvent, (await peer.next("reply")).view);
      const { view } = await peer.must(command, { room });
      expect(withoutPresence(folded)).toEqual(withoutPresence(view));
      expect(view.seats[1].stats).toEqual({ fired: 3, hits: 2, misses: 1, sunk: 1 });
    }
  });

  test("two fleets placed at the same moment on different nodes start one game", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const [a, b] = await Promise.all(urls.map((url) => connectPeer(url)));
    for (let round = 0; round < 20; round++) {
      const { room } = (await a.must("create", {})).view;
      await b.must("join", { room });
      await Promise.all([a, b].map((peer) => peer.must("place", { room, random: true })));

      for (const peer of [a, b]) {
        await peer.next("turn", (event) => event.room === room);
        const events = peer.events().filter((event) => event.room === room && event.seq > 2);
        expect(typesOf(events)).toEqual(["placed", "placed", "turn"]);
      }
    }
  });

  test("of two players who take the last seat at once, one gets it", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const [host, ...guests] = await Promise.all([0, 0, 1].map((i) => connectPeer(urls[i])));
    const { room } = (await host.must("create", {})).view;
    const codes = await Promise.all(guests.map((guest) => guest.codeOf("join", { room })));
    expect(codes.sort()).toEqual(["ok", "room-full"]);
  });

  test("a command that is sent again, to any node and at any time, acts once", async () => {
    const [fresh, stale] = await startFreshAndStale();
    const { room, hunter, spectator, fire } = await startHunt(fresh);
    const twin = await connectPeer(stale, { secret: hunter.secret });
    await twin.must("join", { room });
    const shot = { room, id: "a", cells: [{ row: 0, col: 0 }] };

    const replies = await Promise.all([hunter, twin, hunter].map((p) => p.send("fire", shot)));
    await fire(0, 1);
    replies.push(await twin.send("fire", shot), await hunter.send("fire", shot));

    expect(replies).toEqual(Array(5).fill({ ok: true, seq: 5, results: ["hit"] }));
    expect((await spectator.must("watch", { room })).view.seats[1].stats.fired).toBe(2);
  });

  test("a repeated create gives the same room, but only to the same player", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const [first, other] = [await connectPeer(urls[0]), await connectPeer(urls[0])];
    const twin = await connectPeer(urls[1], { secret: first.secret });
    const replies = await Promise.all(
      [first, twin, other].map((p) => p.must("create", { id: "1" })),
    );

    const [a, b, c] = replies.map(({ view }) => view.room);
    expect(b).toBe(a);
    expect(c).not.toBe(a);
  });

  test("a node that has missed a turn refuses nothing because of it", async () => {
    const [fresh, stale] = await startFreshAndStale();
    const [a, b] = [await connectPeer(fresh), await connectPeer(stale)];
    const { room } = (await a.must("create", {})).view;
    await b.must("join", { room });
    for (const peer of [b, a]) await peer.must("place", { room, random: true });
    await a.must("fire", { room, cells: [{ row: 0, col: 0 }] });

    expect(await b.codeOf("fire", { room, cells: [{ row: 0, col: 0 }] })).toBe("ok");
    expect(b.events().map((event) => event.seq)).toEqual([3, 4, 5, 6, 7]);
  });

  test("a salvo is answered cell by cell, up to the winning shot", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const [a, b] = await Promise.all(urls.map((url) => connectPeer(url)));
    const ships = [0, 2, 4].map((row) => ({ row, col: 0, direction: "E", length: 1 }));
    const { room } = (await a.must("create", { rules: { preset: "salvo", fleet: [1, 1, 1] } }))
      .view;
    await b.must("join", { room });
    for (const peer of [a, b]) await peer.must("place", { room, ships });
    const salvo = async (peer, ...rows) => {
      const cells = rows.map((row) => ({ row, col: 0 }));
      return (await peer.must("fire", { room, cells })).results;
    };

    expect(await salvo(a, 0, 1, 2)).toEqual(["sunk", "miss", "sunk"]);
    expect(await salvo(b, 9)).toEqual(["miss"]);
    expect(await salvo(a, 3, 4, 5)).toEqual(["miss", "sunk"]);
  });

  test("presence counts the connections on every node", async () => {
    const { urls } = await startLocalNodes(backend, 2);
    const { room, hider, hunter, spectator } = await startHunt(urls);
    const is = (online, spectators) => (event) =>
      event.online.join() === online.join() && event.spectators === spectators;
    await hunter.next("presence", is([true, true], 1));

    const seen = hunter.received.length;
    await spectator.must("leave", { room });
    hider.socket.disconnect();
    expect(await hunter.next("presence", is([false, true], 0), seen)).toMatchObject({ room });
  });

  test("a connection that has left gets no more events, and keeps its seat", async () => {
    const { urls } = await startLocalNodes(backend, 1);
    const { room, hider, fire } = await startHunt(urls, { ships: [patrolBoatAt(3, 3)] });
    await hider.must("leave", { room: ` ${room.slice(0, 4)}-${room.slice(4)}`.toLowerCase() });
    await fire(0, 0);
    await hider.must("resign", { room });

    expect(typesOf(hider.events())).toEqual(["placed", "joined", "turn"]);
    const { view } = await hider.must("join", { room });
    expect(view).toMatchObject({ you: 0, winner: 1, reason: "resigned" });
  });
});
