import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { StoreError } from "../../../server/store/store.ts";
import { memoryBackend, startLocalNode } from "../../support/local-node.ts";
import { patrolBoatAt } from "../../support/peer.ts";
import { freePort } from "../../support/processes.ts";

async function startGame({ transports = undefined } = {}) {
  const [open, port] = [memoryBackend.fresh(), await freePort()];
  const start = async () => startLocalNode(await open(), { port });
  const node = await start();
  const clients = [newSecret(), newSecret(), undefined].map((secret) => {
    const client = connect(node.url, { secret, transports });
    onTestFinished(() => client.close());
    return client;
  });
  const hider = await clients[0].create({ rules: { preset: "hunt" } });
  const hunter = await clients[1].join(hider.code, { name: "Bo" });
  const spectator = await clients[2].watch(hider.code);
  await hider.place({ ships: [patrolBoatAt(0, 0)] });
  await hunter.until((view) => view.turn === view.you);
  return { node, start, clients, hider, hunter, spectator };
}

test.each(["websocket", "polling"])("every view stays current over %s", async (transport) => {
  const { hider, hunter, spectator } = await startGame({ transports: [transport] });
  const seen = [];
  hunter.onEvent(({ type }) => seen.push(type));
  for (const col of [5, 0, 1]) await hunter.fire({ row: 0, col });

  expect(seen).toEqual(["miss", "hit", "sunk", "ended"]);
  for (const room of [hider, hunter, spectator]) {
    const { winner, seats } = await room.until((view) => view.phase === "ended");
    expect([winner, seats[1].stats.fired, seats[0].ships]).toEqual([1, 3, [patrolBoatAt(0, 0)]]);
  }
});

test("a shot fired while the server is down lands when it is back, and all see it", async () => {
  const { node, start, clients, hider, hunter, spectator } = await startGame();
  await node.close();
  await expect.poll(() => clients[1].status).toBe("offline");
  const shot = hunter.fire({ row: 0, col: 0 });
  await start();

  expect(await shot).toEqual({ seq: 5, results: ["hit"] });
  expect(hunter.view.seq).toBe(5);
  expect((await hider.until((view) => view.seq === 5)).you).toBe(0);
  expect((await spectator.until((view) => view.seq === 5)).you).toBeNull();
});

test("a shot that was stored but not answered is resent, and counts once", async () => {
  const { node, hunter } = await startGame();
  const { logs } = node.store;
  const { append } = logs;
  logs.append = async (...args) => {
    logs.append = append;
    await append(...args);
    throw new StoreError("The reply was lost.");
  };

  expect(await hunter.fire({ row: 0, col: 0 })).toEqual({ seq: 5, results: ["hit"] });
  expect(hunter.view.seats[1].stats.fired).toBe(1);
});

test("the second shot of a double click is refused", async () => {
  const { hunter } = await startGame();
  const [first, second] = await Promise.allSettled(
    [4, 5].map((col) => hunter.fire({ row: 4, col })),
  );
  expect([first.status, second.reason.code]).toEqual(["fulfilled", "not-your-turn"]);
});

test("a refusal is an error with its code, and closing ends whatever waits", async () => {
  const { node, clients, hunter } = await startGame();
  await expect(hunter.fire({ row: 10, col: 0 })).rejects.toMatchObject({ code: "off-board" });
  await expect(clients[2].watch("ZZZZZZZZ")).rejects.toMatchObject({ code: "no-such-room" });

  await node.close();
  const waiting = Promise.allSettled([hunter.fire({ row: 0, col: 0 }), hunter.until(() => false)]);
  clients[1].close();
  expect((await waiting).map(({ reason }) => reason.code)).toEqual(["closed", "closed"]);
});

test("a room whose log has expired closes, and says why", async () => {
  const { node, hunter, spectator } = await startGame();
  const closed = new Promise((resolve) => spectator.onClose(resolve));
  node.store.logs.read = async () => [];
  node.store.logs.append = async () => false;

  await expect(hunter.fire({ row: 0, col: 0 })).rejects.toMatchObject({ code: "no-such-room" });
  expect(await closed).toMatchObject({ code: "no-such-room" });
});

test("behind a proxy that leaves WebSockets unanswered, it falls back to polling", async () => {
  const node = await startLocalNode();
  const proxy = createServer((downstream) => {
    downstream
      .on("error", () => downstream.destroy())
      .once("data", (request) => {
        if (request.includes("transport=websocket")) return;
        const upstream = createConnection(node.port, "127.0.0.1").on("error", () =>
          downstream.destroy(),
        );
        upstream.write(request);
        downstream.pipe(upstream).pipe(downstream);
      });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const client = connect(`http://127.0.0.1:${proxy.address().port}`, { secret: newSecret() });
  onTestFinished(() => void [client.close(), proxy.close()]);

  expect((await client.create()).view.you).toBe(0);
});
