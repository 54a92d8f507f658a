import { expect, test } from "vitest";
import {
  historyOf,
  onEachEngine,
  PASSWORD,
  signUp,
  startService,
  visitor,
} from "../../support/accounts.ts";
import { connectPeer, patrolBoatAt } from "../../support/peer.ts";
import { hostTournament, playAlong, TINY } from "../../support/tournaments.ts";

const causeOf = ({ error }) => error?.details?.cause ?? error?.code ?? "ok";
const inMemory = async (options) => (await startService("sqlite::memory:", options)).url;
const table = ({ standings }) =>
  standings.map(({ rank, name, points }) => `${rank} ${name} ${points}`);

onEachEngine((newDatabase) => {
  test("every duel format runs itself to a winner, on two nodes, with its host gone", async () => {
    const { urls } = await startService(newDatabase(), { nodes: 2 });
    async function run(options, names) {
      const { code, host, entrants, send } = await hostTournament(urls, options, names);
      entrants.forEach((entrant, index) => playAlong(entrant, 2 * index));
      expect((await send(host, "start")).tournament.phase).toBe("running");
      host.socket.disconnect();
      const view = await entrants[0].next("tournament", ({ phase }) => phase === "ended");
      expect(await visitor(urls[1]).get(`/tournaments/${code}`)).toMatchObject({
        games: view.games,
        standings: view.standings,
        you: null,
      });
      return view;
    }
    const [robin, swiss, knockout, arena] = await Promise.all([
      run({ format: "round-robin" }, ["A", "B", "C", "D"]),
      run({ format: "swiss", rounds: 9 }, ["A", "B", "C"]),
      run({ format: "knockout" }, ["A", "B", "C", "D", "E"]),
      run({ format: "arena", minutes: 0.1 }, ["A", "B"]),
    ]);
    expect(table(robin)).toEqual(["1 A 3", "2 B 2", "3 C 1", "4 D 0"]);
    expect(table(swiss)).toEqual(["1 A 3", "2 B 2", "3 C 1"]);
    expect([swiss.games.length, swiss.byes.length, knockout.games.length]).toEqual([3, 3, 4]);
    expect(knockout.standings[0]).toMatchObject({ name: "A", roundsWon: 3 });
    const wins = arena.games.filter(({ winner }) => winner !== null).length;
    expect(arena.you).toMatchObject({
      rank: 1,
      wins,
      points: 2 * Math.min(wins, 2) + 4 * Math.max(wins - 2, 0),
    });
    expect(wins).toBeGreaterThan(0);
  });

  test("a rated event takes accounts only, rates its games, and forgets an erased entrant's name", async () => {
    const { url } = await startService(newDatabase());
    const { code, host, send, ended } = await hostTournament(url, {
      format: "knockout",
      rated: true,
      rules: {},
      listed: true,
    });
    expect(causeOf(await send(host, "join"))).toBe("not-signed-in");
    const [ada, bob] = [await signUp(url, "Ada"), await signUp(url, "Bob")];
    const sockets = [await ada.connect(), await bob.connect()];
    for (const peer of sockets) await send(peer, "join", { name: "x" });
    expect((await bob.get("/tournaments")).tournaments).toMatchObject([{ code, entrantCount: 2 }]);
    await send(host, "start");
    const { room } = await sockets[0].next("paired");
    for (const peer of sockets) await peer.must("place", { room, random: true });
    await sockets[1].must("resign", { room });
    expect(table(await ended())).toEqual(["1 Ada 1", "2 Bob 0"]);
    expect(await historyOf(bob, 1)).toMatchObject([{ room, rated: true }]);
    expect(causeOf(await sockets[0].send("rematch", { room }))).toBe("tournament-game");
    expect((await ada.delete("/me", { password: PASSWORD })).status).toBe(200);
    expect(table(await bob.get(`/tournaments/${code}`))).toEqual(["1 null 1", "2 Bob 0"]);
  });
});

test("a no-show loses to an opponent that placed, both lose if neither did, and a resigner loses", async () => {
  const url = await inMemory();
  async function firstGame(act) {
    const { host, entrants, send, ended } = await hostTournament(
      url,
      { format: "swiss", rounds: 1, rules: { ...TINY, turnSeconds: 2 } },
      ["A", "B"],
    );
    await send(host, "start");
    const { room } = await entrants[0].next("paired");
    await act(entrants[0], room);
    const { standings, games } = await ended();
    expect(games).toMatchObject([{ room, ended: true, forfeit: true }]);
    return standings.map(({ name, points, status }) => `${name} ${points} ${status}`);
  }
  const place = (peer, room) => peer.must("place", { room, random: true });
  expect(
    await Promise.all([
      firstGame(place),
      firstGame(() => undefined),
      firstGame((peer, room) => place(peer, room).then(() => peer.must("resign", { room }))),
    ]),
  ).toEqual([
    ["A 1 active", "B 0 paused"],
    ["A 0 paused", "B 0 paused"],
    ["B 1 active", "A 0 active"],
  ]);
});

test("entrants come late, withdraw, return and use two tabs; the host removes, closes and ends", async () => {
  const url = await inMemory();
  const {
    code,
    host,
    entrants: [a, b],
    send,
    until,
  } = await hostTournament(url, { format: "arena", chat: false }, ["Sam", "sam"]);
  expect((await send(b, "watch")).tournament.you.name).toBe("sam 2");
  await send(host, "start");
  const { room } = await a.next("paired");
  const tab = await connectPeer(url, { secret: a.secret });
  expect((await send(tab, "join")).tournament).toMatchObject({
    entrantCount: 2,
    you: { playing: room },
  });
  expect(await tab.next("paired")).toMatchObject({ tournament: code, room });
  expect(causeOf(await a.send("chat", { room, text: "hi" }))).toBe("room-chat-off");

  const late = await connectPeer(url);
  expect((await send(late, "join")).tournament.you.name).toMatch(/^\w+ \w+$/);
  await send(host, "entry", { open: false });
  expect(causeOf(await send(await connectPeer(url), "join"))).toBe("entry-closed");
  expect((await send(a, "leave")).tournament.you.status).toBe("paused");
  await send(host, "remove", { entrant: 2 });
  const view = await until(({ games }) => games[0]?.ended);
  expect(view.standings).toMatchObject([
    { name: "Sam", points: 2 },
    {},
    { name: null, status: "removed" },
  ]);
  expect(causeOf(await send(b, "join"))).toBe("removed");
  expect(view.games).toHaveLength(1);

  await send(a, "join");
  const second = await late.next("paired");
  expect((await send(host, "end")).tournament).toMatchObject({
    phase: "ended",
    games: [{}, { room: second.room, ended: true, winner: null }],
  });
  const again = (await send(host, "again")).tournament;
  expect(again).toMatchObject({ format: "arena", chat: false, phase: "open", entrantCount: 0 });
  expect((await send(host, "again")).tournament.code).toBe(again.code);
  await a.next("tournament", ({ next }) => next === again.code);
});

test("only the host hosts, until another device takes over with its key", async () => {
  const url = await inMemory();
  const {
    host,
    entrants: [other],
    send,
  } = await hostTournament(url, { format: "race" }, ["A"]);
  const commands = {
    place: { random: true },
    start: {},
    end: {},
    remove: { entrant: 1 },
    entry: { open: false },
    "host-key": {},
    again: {},
  };
  const causesFor = (peer) =>
    Promise.all(
      Object.entries(commands).map(async (command) => causeOf(await send(peer, ...command))),
    );
  expect(new Set(await causesFor(other))).toEqual(new Set(["not-hosting"]));
  expect(causeOf(await send(host, "start"))).toBe("no-fleet");
  const { key } = await send(host, "host-key");
  const phone = await connectPeer(url);
  expect(causeOf(await send(other, "take-over", { key: "guess" }))).toBe("wrong-host-key");
  expect((await send(phone, "take-over", { key })).tournament.hosting).toBe(true);
  expect(causeOf(await send(other, "take-over", { key }))).toBe("wrong-host-key");
  expect(new Set(await causesFor(host))).toEqual(new Set(["not-hosting"]));
});

test("until a race is over, nothing tells anyone where a ship is or what another's shot found", async () => {
  const url = await inMemory();
  const { code, host, entrants, send, until, ended } = await hostTournament(
    url,
    { format: "race", listed: true },
    ["=1+1", "Quit", "Slow", "007"],
  );
  const [done, quitter, slow, tied] = entrants;
  const [spectator, browser] = [await connectPeer(url), visitor(url)];
  await send(spectator, "watch");
  await send(host, "place", { ships: [patrolBoatAt(3, 2)] });
  await send(host, "start");
  const rooms = await Promise.all(entrants.map(async (peer) => (await peer.next("paired")).room));
  for (const [index, peer] of entrants.entries()) await peer.must("join", { room: rooms[index] });
  for (const peer of [done, tied]) {
    for (const col of [1, 2, 3])
      await peer.must("fire", { room: rooms[entrants.indexOf(peer)], cells: [{ row: 3, col }] });
  }
  await quitter.must("resign", { room: rooms[1] });
  await slow.must("fire", { room: rooms[2], cells: [{ row: 0, col: 0 }] });
  expect(
    (await until(({ runningCount, gameCount }) => gameCount === 4 && runningCount === 1))
      .standings[0],
  ).toMatchObject({ shots: 3, hits: 2 });
  expect(await done.next("ended")).toMatchObject({ fleets: [null, null] });

  const snoopers = [quitter, slow, spectator];
  const seen = [
    await browser.get(`/tournaments/${code}`),
    await browser.get("/rooms"),
    await browser.get("/tournaments"),
  ];
  for (const room of rooms) {
    for (const path of ["", "/record", "/ratings"])
      seen.push(await browser.get(`/rooms/${room}${path}`));
    for (const peer of [...snoopers, host]) {
      for (const command of ["watch", "preview", "record", "peek", "rematch", "join"])
        await peer.send(command, { room });
    }
  }
  for (const peer of snoopers) await send(peer, "watch");
  const leaks = /"direction"|"salt":"|"row":3|"result":"(hit|sunk)"/;
  expect(JSON.stringify(host.received)).not.toMatch(leaks);
  const strangersSaw = JSON.stringify([seen, snoopers.map(({ received }) => received)]);
  expect(strangersSaw).not.toMatch(leaks);
  expect(strangersSaw).not.toMatch(/"hits":[1-9]/);

  await send(host, "end");
  const { standings, race } = await ended();
  expect(standings.map(({ rank, shots }) => [rank, shots])).toEqual([
    [1, 3],
    [1, 3],
    [3, null],
    [3, null],
  ]);
  expect(race).toMatchObject({ ships: [patrolBoatAt(3, 2)], spread: [{ shots: 3, count: 2 }] });
  expect([race.fired[0], race.fired[17], race.expertShots >= 2]).toEqual([1, 2, true]);
  expect((await slow.next("revealed")).fleets[0].ships).toEqual(race.ships);
  expect(JSON.stringify(await browser.get(`/rooms/${rooms[0]}/record`))).toMatch(leaks);
  const csv = await (await fetch(`${url}/api/tournaments/${code}/results.csv`)).text();
  expect(csv.split("\r\n").slice(0, 3)).toEqual([
    "rank,name,points,shots,fired,hits,account,status",
    `1,"'=1+1",1,3,3,2,,active`,
    `1,"'007",1,3,3,2,,active`,
  ]);
});

test("a class of 300 at one address enters a race that starts by itself, and is sent a page of it", async () => {
  const url = await inMemory();
  const { code, send } = await hostTournament(url, {
    format: "race",
    startsAt: Date.now(),
    generatedNames: true,
  });
  const pupils = await Promise.all(Array.from({ length: 300 }, () => connectPeer(url)));
  const replies = await Promise.all(pupils.map((pupil) => send(pupil, "join", { name: "rude" })));
  expect(new Set(replies.map(({ tournament }) => tournament.you.name)).size).toBe(300);
  await Promise.all(
    pupils.map(async (pupil) => pupil.must("join", { room: (await pupil.next("paired")).room })),
  );
  const { tournament } = await send(pupils[299], "watch");
  expect([tournament.entrantCount, tournament.standings.length, tournament.games.length]).toEqual([
    300, 32, 32,
  ]);
  const page = await visitor(url).get(`/tournaments/${code}?standings=200&games=100`);
  expect([page.standings.length, page.games.length]).toEqual([100, 200]);
});

test("bad options are refused with their field, and a repeated create opens one tournament", async () => {
  const host = await connectPeer(await inMemory());
  const create = (options) =>
    host.send("tournament:create", { title: "Cup", format: "swiss", ...options });
  const bad = [
    { title: " " },
    { format: "league" },
    { rounds: 21 },
    { minutes: 0, format: "arena" },
    { startsAt: 1e9 },
    { rules: { preset: "hunt" } },
    { rules: { size: 21 } },
    { rated: true, format: "race" },
  ];
  for (const options of bad)
    expect((await create(options)).error.details.field).toBe(Object.keys(options)[0]);
  const [first, second] = [await create({ id: "a" }), await create({ id: "a" })];
  expect(second.tournament).toMatchObject({
    code: first.tournament.code,
    rules: { turnSeconds: 30 },
  });
  expect(causeOf(await host.send("tournament:start", { tournament: first.tournament.code }))).toBe(
    "too-few-entrants",
  );
  expect(causeOf(await host.send("tournament:watch", { tournament: "AAAAAAAA" }))).toBe(
    "no-such-tournament",
  );
});
