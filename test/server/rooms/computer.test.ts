/** Games against the computer, as a client sees them. */
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { cellAt } from "../../../shared/game/cell.ts";
import { packFleet } from "../../../shared/game/packing.ts";
import { verifyGame } from "../../../shared/room/proof.ts";
import { hidesFleet, PRESETS } from "../../../shared/game/rules.ts";
import { cellsOf } from "../../../shared/game/ship.ts";
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";
import { memoryBackend, redisBackend, startLocalNodes } from "../../support/local-node.ts";
import { startNode } from "../../support/node-process.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";

const redis = redisBackend();
const HUNT_IT = { rules: { preset: "hunt" }, seat: 1, opponent: "easy" };

function connectPlayer(url, secret = newSecret()) {
  const client = connect(url, { secret });
  onTestFinished(() => client.close());
  return client;
}

async function start(backend = memoryBackend, count = 1) {
  const options = { botDelayMs: 0, rateLimits: false };
  const { urls, nodes } = await startLocalNodes(backend, count, options);
  return { urls, url: urls[0], nodes, client: connectPlayer(urls[0]) };
}

/** Places if it must, and fires in reading order. */
async function playOut(room) {
  const { rules, you } = room.view;
  if (hidesFleet(rules, you)) await room.place({ random: true });
  for (;;) {
    const view = await room.until(({ turn, phase }) => turn === you || phase === "ended");
    if (view.phase === "ended") return view;
    const { fired } = view.seats[you].stats;
    await room.fire(Array.from({ length: view.shotsDue }, (_, i) => cellAt(fired + i, rules.size)));
  }
}

const GAMES = Object.keys(PRESETS)
  .flatMap((preset) => [0, 1].map((seat) => ({ preset, seat })))
  .map((game, index) => ({ ...game, opponent: BOT_LEVELS[index % BOT_LEVELS.length] }));

test.each(GAMES)("$preset from seat $seat against $opponent, on two nodes", async (game) => {
  const { preset, seat, opponent } = game;
  const { client, urls, nodes } = await start(redis, 2);
  const room = await client.create({ rules: { preset }, seat, opponent });
  const computer = room.view.seats[1 - seat];
  expect(computer).toMatchObject({ bot: opponent, name: null, online: true, ships: null });
  expect(computer.commitment !== null).toBe(hidesFleet(room.view.rules, 1 - seat));
  const watched = await connectPlayer(urls[1]).watch(room.code);

  const view = await playOut(room);
  expect(view.reason).toBe("sunk");
  expect(verifyGame(view).status).toBe("fair");
  const seen = await watched.until(({ phase }) => phase === "ended");
  expect(seen.seats.map(({ shots }) => shots)).toEqual(view.seats.map(({ shots }) => shots));
  expect(nodes.flatMap(({ logged }) => logged).filter(({ level }) => level >= 50)).toEqual([]);
});

test("it finishes its hunt on another node when its own is killed", async () => {
  const doomed = await startNode({ redis: redis.redis.url, args: ["--bot-delay-ms", "50"] });
  onTestFinished(async () => void (await doomed.stop()));
  const secret = newSecret();
  const options = { rules: { preset: "hunt" }, opponent: "expert" };
  const room = await connectPlayer(doomed.url, secret).create(options);
  await room.place({ ships: packFleet(Array(20).fill(5), room.view.rules) });
  const before = (await room.until(({ seats }) => seats[1].stats.fired >= 2)).seats[1].shots;
  await doomed.stop();

  const { url } = await start({ fresh: () => redis.fresh("battleship") });
  const resumed = await connectPlayer(url, secret).join(room.code);
  expect(resumed.view.phase).toBe("firing");
  const { seats } = await resumed.until(({ phase }) => phase === "ended");
  expect(seats[1].shots.slice(0, before.length)).toEqual(before);
  expect(seats[1].stats).toEqual({ fired: 100, hits: 100, misses: 0, sunk: 20 });
});

test("a long hunt with no delay leaves the node free to serve others", async () => {
  const { client, url } = await start();
  const rules = { mode: "hunt", size: 100, fleet: Array(200).fill(1) };
  const room = await client.create({ rules, opponent: "expert" });
  await room.place({ random: true });
  await room.until(({ seats }) => seats[1].stats.fired > 0);

  const { fire } = await startHunt(url);
  expect(await fire(0, 0)).toMatchObject({ results: ["hit"] });
  await room.resign();
  expect(room.view.reason).toBe("resigned");
});

test("nobody can take its seat, and an unknown level is refused by name", async () => {
  const { client, url } = await start();
  const { code } = await client.create(HUNT_IT);
  const peer = await connectPeer(url);
  expect(await peer.codeOf("join", { room: code })).toBe("room-full");
  expect((await peer.send("create", { opponent: "hard" })).error).toMatchObject({
    code: "bad-request",
    message: 'The field "opponent" must be "easy" or "medium" or "expert".',
  });
});

test("a peek shows the true fleet to the asker alone, and marks the game once", async () => {
  const { client, url } = await start();
  const room = await client.create(HUNT_IT);
  const spectator = await connectPeer(url);
  await spectator.must("watch", { room: room.code });

  const ships = await room.peek();
  expect(await room.peek()).toEqual(ships);
  const { view } = await spectator.must("watch", { room: room.code });
  expect([view.seats[1].peeked, room.view.seats[1].peeked]).toEqual([true, true]);
  expect(await spectator.codeOf("peek", { room: room.code })).toBe("not-allowed");
  expect(spectator.events()).toMatchObject([{ type: "peeked", seat: 1 }]);
  expect(JSON.stringify([spectator.received, room.view])).not.toContain("direction");

  for (const cell of ships.flatMap(cellsOf)) await room.fire(cell);
  expect(room.view).toMatchObject({ winner: 1, seats: [{ ships }, { stats: { misses: 0 } }] });
});

test("a peek after the end marks nothing", async () => {
  const room = await (await start()).client.create(HUNT_IT);
  await room.resign();
  expect(await room.peek()).toEqual(room.view.seats[0].ships);
  expect(room.view.seats[1].peeked).toBe(false);
});

test("there is no peeking at a person, in a duel, or as the hider", async () => {
  const { url } = await start();
  const { room, hunter, hider } = await startHunt(url);
  const codes = [await hunter.codeOf("peek", { room }), await hider.codeOf("peek", { room })];
  for (const more of [{ rules: {} }, { rules: {}, seat: 0 }, { seat: 0 }]) {
    const { view } = await hunter.must("create", { ...HUNT_IT, ...more });
    codes.push(await hunter.codeOf("peek", { room: view.room }));
  }
  expect(codes).toEqual(Array(5).fill("not-allowed"));
});

test("it accepts a rematch in the same entry, and a hunt's roles swap each time", async () => {
  const { client, nodes } = await start();
  const first = await client.create({ rules: { preset: "hunt" }, opponent: "medium" });
  await expect(first.rematch()).rejects.toMatchObject({ code: "wrong-phase" });
  await first.place({ ships: packFleet([4, 1], first.view.rules) });
  await first.until(({ phase }) => phase === "ended");
  const entries = async () => (await nodes[0].store.logs.read(first.code, 0)).length;
  const before = await entries();
  await first.rematch();
  await first.rematch();
  expect(await entries()).toBe(before + 1);
  expect(first.view.seats).toMatchObject([{ wantsRematch: true }, { wantsRematch: true }]);

  const second = await client.join(first.view.next);
  const seats = [{ bot: "medium", lengths: [4, 1], ships: null }, { bot: null }];
  expect(second.view).toMatchObject({ you: 1, turn: 1, previous: first.code, seats });
  await second.peek();
  await second.resign();
  await second.rematch();

  const third = await playOut(await client.join(second.view.next));
  expect(third).toMatchObject({ you: 0, winner: 1, seats: [{ peeked: false }, { peeked: false }] });
});

test("a rematch with lengths that it cannot fit is refused, and stores nothing", async () => {
  const rules = { preset: "hunt", touching: false };
  const room = await (await start()).client.create({ rules, opponent: "easy" });
  // Legal, but too dense for the bounded search to find again from its lengths.
  const down = ["0 0 S 4", "0 2 S 5", "0 4 S 5", "0 7 S 3", "0 9 S 5", "6 2 S 3", "6 4 S 2"];
  const lines = ["12", ...down, "7 0 S 3", "6 6 E 4", "9 5 E 4", "5 0 E 1", "4 7 E 1"];
  await room.place({ file: lines.join("\n") });
  const { seq } = await room.until(({ phase }) => phase === "ended");
  await expect(room.rematch()).rejects.toMatchObject({
    code: "bad-rules",
    details: { cause: "no-fit" },
  });
  expect(room.view).toMatchObject({ seq, next: null });
});
