/** Release 1's socket commands, events and HTTP routes. Each may have gained fields. */
import { expect, test } from "vitest";
import { connectPeer, patrolBoatAt, startHunt } from "../support/peer.ts";
import { startServer } from "./package.ts";

const [NUMBER, TEXT] = [expect.any(Number), expect.any(String)];
const SHIP = patrolBoatAt(0, 0);
const SUNK_SHIP = { ...SHIP, name: "patrol-boat" };
const RULES = {
  mode: "duel",
  size: 6,
  fleet: [2],
  touching: false,
  turnRule: "streak",
  turnSeconds: 600,
};
const NO_SHOTS = { fired: 0, hits: 0, misses: 0, sunk: 0 };

const connectPeers = (url, count) =>
  Promise.all(Array.from({ length: count }, () => connectPeer(url)));

/** Ann, in seat 1, beats Bo, who fires first and misses. Every optional field is sent. */
async function playDuel(url) {
  const [ann, bo, spectator] = await connectPeers(url, 3);
  const rules = { preset: "classic", ...RULES };
  const options = { name: "Ann", rules, seat: 1, listed: true, watchable: true };
  const { room } = (await ann.must("create", { id: "create", ...options })).view;
  await spectator.must("watch", { id: "watch", room });
  await bo.must("join", { id: "join", room, name: "Bo" });
  const replies = [
    await ann.must("place", { id: "place", room, ships: [SHIP] }),
    await bo.must("place", { room, file: JSON.stringify({ ships: [SHIP] }) }),
    await bo.must("fire", { id: "fire", room, cells: [{ row: 5, col: 5 }] }),
  ];
  replies.push(
    await ann.must("fire", { room, cells: [{ row: 0, col: 0 }], after: replies[2].seq }),
    await ann.must("chat", { id: "chat", room, text: "Found you" }),
    await ann.must("fire", { room, cells: [{ row: 0, col: 1 }] }),
  );
  await spectator.next("ended");
  return { room, ann, bo, spectator, replies };
}

test("a duel's replies, events and record keep their fields", async () => {
  const { room, ann, spectator, replies } = await playDuel((await startServer()).url);
  const turn = (seat) => ({ turn: seat, shotsDue: 1, deadline: NUMBER });
  const fleet = { ships: [SHIP], salt: TEXT };

  expect(replies).toMatchObject([
    { ships: [SHIP] },
    { ships: [SHIP] },
    { seq: NUMBER, results: ["miss"] },
    { seq: NUMBER, results: ["hit"] },
    { ok: true },
    { seq: NUMBER, results: ["sunk"] },
  ]);
  const events = [
    { type: "joined", seat: 0, name: "Bo", bot: null },
    { type: "turn", turn: null, shotsDue: 0, deadline: NUMBER },
    { type: "placed", seat: 1, lengths: [2], commitment: TEXT },
    { type: "placed", seat: 0, lengths: [2], commitment: TEXT },
    { type: "turn", ...turn(0) },
    { type: "miss", seat: 0, row: 5, col: 5, auto: false, ...turn(1) },
    { type: "hit", seat: 1, row: 0, col: 0, auto: false, ...turn(1) },
    { type: "chat", seat: 1, text: "Found you" },
    { type: "sunk", seat: 1, row: 0, col: 1, auto: false, ship: SUNK_SHIP, turn: null },
    { type: "ended", winner: 1, reason: "sunk", fleets: [fleet, fleet] },
  ].map((event) => ({ room, seq: NUMBER, at: NUMBER, ...event }));
  expect(spectator.events()).toMatchObject(events);
  expect(await ann.next("placed")).toMatchObject({ seat: 1, ships: [SHIP] });

  const { record } = await ann.must("record", { id: "record", room });
  expect(record).toMatchObject({ format: 1, room, rules: RULES });
  expect(record.events.slice(-events.length)).toMatchObject(events);
});

test("a view keeps its fields", async () => {
  const { room, ann } = await playDuel((await startServer()).url);
  const shot = (col, result) => ({ seq: NUMBER, row: 0, col, result, auto: false });

  expect((await ann.must("join", { room })).view).toMatchObject({
    ...{ room, seq: NUMBER, now: NUMBER, rules: RULES, listed: true, watchable: true },
    ...{ phase: "ended", you: 1, turn: null, shotsDue: 0, deadline: null },
    ...{ winner: 1, reason: "sunk", previous: null, next: null, spectators: NUMBER },
    chat: [{ seq: NUMBER, at: NUMBER, seat: 1, text: "Found you" }],
    seats: [
      { name: "Bo" },
      {
        ...{ name: "Ann", bot: null, online: true, peeked: false, wantsRematch: false },
        ...{ lengths: [2], commitment: TEXT, ships: [SHIP], salt: TEXT, sunk: [SUNK_SHIP] },
        shots: [shot(0, "hit"), shot(1, "sunk")],
        stats: { fired: 2, hits: 2, misses: 0, sunk: 1 },
      },
    ],
  });
});

test("rematch, leave and presence keep their fields", async () => {
  const { room, ann, bo, spectator } = await playDuel((await startServer()).url);
  await ann.must("rematch", { id: "rematch", room });
  await bo.must("rematch", { room });
  expect(await spectator.next("rematch")).toMatchObject({ room, seat: 1, next: null });
  const { next } = await spectator.next("rematch", ({ seat }) => seat === 0);
  expect((await ann.must("join", { room: next })).view).toMatchObject({ you: 0, previous: room });

  const from = spectator.received.length;
  await bo.must("leave", { id: "leave", room });
  const presence = await spectator.next("presence", ({ online }) => !online[0], from);
  expect(presence).toMatchObject({ room, online: [false, true], spectators: 1 });
});

test("the computer, peek, a random fleet and resign keep their fields", async () => {
  const player = await connectPeer((await startServer()).url);
  for (const opponent of ["easy", "medium", "expert"]) {
    const { view } = await player.must("create", { opponent });
    expect(view.seats[1].bot).toBe(opponent);
    expect((await player.must("place", { room: view.room, random: true })).ships).toHaveLength(5);
  }

  const hunt = { rules: { preset: "hunt", fleet: [2] }, seat: 1, opponent: "easy" };
  const { room } = (await player.must("create", hunt)).view;
  expect(await player.must("peek", { id: "peek", room })).toMatchObject({ ships: [{ length: 2 }] });
  expect(await player.next("peeked")).toMatchObject({ room, seat: 1 });
  await player.must("resign", { id: "resign", room });
  expect(await player.next("ended")).toMatchObject({ room, winner: 0, reason: "resigned" });
});

test("queue, unqueue and matched keep their fields", async () => {
  const [ann, bo, cy] = await connectPeers((await startServer()).url, 3);
  await cy.must("queue", { preset: "salvo" });
  await cy.must("unqueue", { id: "unqueue" });
  await ann.must("queue", { id: "queue", preset: "salvo", name: "Ann" });
  await bo.must("queue", { preset: "salvo" });

  const { room } = await ann.next("matched");
  const { view } = await bo.must("join", { room });
  expect(view.seats[1 - view.you].name).toBe("Ann");
});

test("refusals keep their codes", async () => {
  const { url } = await startServer({ chat: false });
  const { room, hider, hunter, fire } = await startHunt(url, { watchable: false });
  const [stranger, nobody] = [await connectPeer(url), await connectPeer(url, { secret: null })];
  const own = (await stranger.must("create", {})).view.room;
  await fire(5, 5);

  const replies = {
    "bad-request": stranger.send("no-such-command", {}),
    "no-secret": nobody.send("create", {}),
    "no-such-room": stranger.send("join", { room: "ZZZZZZZZ" }),
    "room-full": stranger.send("join", { room }),
    "not-seated": stranger.send("resign", { room }),
    "no-spectators": stranger.send("watch", { room }),
    "wrong-phase": hunter.send("rematch", { room }),
    "not-your-turn": hider.send("fire", { room, cells: [{ row: 1, col: 1 }] }),
    "off-board": fire(10, 0),
    "already-fired": fire(5, 5),
    "bad-fleet": stranger.send("place", { room: own, ships: [SHIP] }),
    "bad-file": stranger.send("place", { room: own, file: "{" }),
    "bad-rules": stranger.send("create", { rules: { size: 1 } }),
    "not-allowed": hunter.send("chat", { room, text: "Hello" }),
    "too-large": stranger.send("create", { name: "x".repeat(1000) }),
  };
  for (const [code, reply] of Object.entries(replies)) {
    expect(await reply).toMatchObject({ ok: false, error: { code, message: TEXT } });
  }
});

test("long polling is still a transport", async () => {
  const player = await connectPeer((await startServer()).url, { transports: ["polling"] });
  expect(await player.codeOf("create", {})).toBe("ok");
});

async function getJson(url) {
  const response = await fetch(url);
  return [response.status, await response.json()];
}

test("the JSON routes keep their statuses and fields", async () => {
  const { url } = await startServer();
  const { room } = await playDuel(url);
  const [running, unwatchable] = [await startHunt(url), await startHunt(url, { watchable: false })];
  const refusal = (code) => ({ ok: false, error: { code, message: TEXT } });

  for (const [path, ...expected] of [
    ["/healthz", 200, { ok: true }],
    ["/readyz", 200, { ok: true }],
    ["/api/server", 200, { publicUrl: null, chat: true, lanUrl: null }],
    [`/api/rooms/${room}`, 200, { room, you: null, phase: "ended", rules: RULES }],
    [
      `/api/rooms/${room}/record`,
      200,
      { format: 1, room, rules: RULES, events: expect.any(Array) },
    ],
    [`/api/rooms/${running.room}/record`, 409, refusal("wrong-phase")],
    [`/api/rooms/${unwatchable.room}`, 403, refusal("no-spectators")],
    ["/api/rooms/ZZZZZZZZ", 404, refusal("no-such-room")],
    ["/api/rooms?limit=none", 400, refusal("bad-request")],
  ]) {
    expect(await getJson(url + path), path).toMatchObject(expected);
  }
});

test("the list of rooms keeps its fields and its paging", async () => {
  const { url } = await startServer();
  const player = await connectPeer(url);
  const create = () => player.must("create", { name: "Ann", rules: RULES, listed: true });
  const codes = [(await create()).view.room, (await create()).view.room];
  const list = async (query) => (await getJson(`${url}/api/rooms?${query}`))[1];
  await expect.poll(async () => (await list("")).rooms.length).toBe(2);

  const first = await list("limit=1");
  const second = await list(`limit=1&after=${encodeURIComponent(first.next)}`);
  const seats = [{ name: "Ann", bot: null, stats: NO_SHOTS }, null];
  expect(first.rooms).toMatchObject([
    { rules: RULES, phase: "placing", watchable: true, spectators: 0, seats },
  ]);
  expect([...first.rooms, ...second.rooms].map(({ room }) => room).sort()).toEqual(codes.sort());
});

test("the home page, an invitation and a spectator's link give the app", async () => {
  const { url } = await startServer();
  const { room } = await startHunt(url);
  for (const path of ["/", `/r/${room}`, `/r/${room}/watch`]) {
    const response = await fetch(url + path);
    expect(response.status, path).toBe(200);
    expect(await response.text(), path).toContain("<script");
  }
});
