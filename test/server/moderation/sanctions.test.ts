/** What moderators do, how far it reaches, and its undoing. */
import { expect, onTestFinished, test } from "vitest";
import { adminApi, connect, newSecret } from "../../../client/sdk/index.ts";
import { playerOf } from "../../../server/rooms/log/digests.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import {
  FLEET,
  historyOf,
  onEachEngine,
  open,
  PASSWORD,
  signUp,
  sqliteFile,
  startDuel,
  visitor,
} from "../../support/accounts.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { meet, refusalOf, startModerated } from "../../support/moderation.ts";
import { connectPeer } from "../../support/peer.ts";
import { hostTournament } from "../../support/tournaments.ts";

const namesIn = ({ seats }) => seats.map((seat) => seat?.name);
const causeOf = ({ error }) => error?.details?.cause;

onEachEngine((newDatabase) => {
  test("a ban reaches open sockets and tokens on every node, says why and until when, and can be undone", async () => {
    const databaseUrl = await newDatabase();
    const { url, urls, mona, data } = await startModerated(databaseUrl, { nodes: 2 });
    const noHints = { publish() {}, subscribe() {} };
    const deaf = await startLocalNode(
      { ...memoryStore(data), hints: noHints },
      { database: await open(databaseUrl) },
    );
    const eve = await signUp(url, "Eve");
    const { token } = await eve.post("/tokens", { label: "bot" });
    const sockets = await Promise.all([...urls, deaf.url].map((at) => eve.connect(at)));
    const client = connect(urls[1], { token });
    onTestFinished(() => client.close());
    await client.create();
    const closing = new Promise((resolve) => client.onClose(resolve));

    const ban = await mona.act("bans", { name: "eve", hours: 2 });
    const told = {
      code: "banned",
      details: { reason: "Rude", until: ban.sanction.createdAt + 7200_000 },
    };
    for (const socket of sockets) {
      expect(await socket.next("banned")).toMatchObject(told);
      expect(await socket.closed).toBe("io server disconnect");
    }
    expect(await closing).toMatchObject(told);
    expect(client.status).toBe("closed");
    await expect(connect(url, { token }).create()).rejects.toMatchObject({
      message: expect.stringMatching(/until \d{4}-.* UTC.*Rude/),
    });
    expect(await refusalOf(eve.connect())).toMatchObject(told);
    for (const reply of [
      await eve.get("/me"),
      await visitor(url, { authorization: `Bearer ${token}` }).post("/tokens", { label: "more" }),
      await visitor(url).post("/sessions", { name: "Eve", password: PASSWORD }),
      await visitor(url).post("/recoveries", {
        name: "Eve",
        password: PASSWORD,
        recoveryCode: eve.recoveryCode,
      }),
    ]) {
      expect(reply).toMatchObject({ status: 403, error: told });
    }

    expect((await mona.undo(ban)).code).toBe("ok");
    expect(await refusalOf(eve.connect())).toBe("ok");
    expect((await mona.undo(ban)).code).toBe("not-found");
    expect((await mona.get("/admin/audit")).entries).toMatchObject([
      { moderator: "Mona", action: "undo ban", label: "Eve", reason: "Sorry" },
      {
        moderator: "Mona",
        action: expect.stringMatching(/^ban until /),
        label: "Eve",
        reason: "Rude",
      },
    ]);
    expect(causeOf(await mona.post("/admin/bans", { name: "Mona", reason: "Oops" }))).toBe(
      "is-moderator",
    );
    await mona.act("bans", { name: "Eve", hours: 0.0002 });
    await expect.poll(() => refusalOf(eve.connect())).toBe("ok");
  });

  test("voiding refunds those who lost to a cheat, once, and undoing it restores every rating", async () => {
    const { url, mona, database } = await startModerated(newDatabase());
    const [eve, ada, bo] = [
      await signUp(url, "Eve"),
      await signUp(url, "Ada"),
      await signUp(url, "Bo"),
    ];
    for (const [index, [winner, loser]] of [
      [eve, ada],
      [bo, eve],
    ].entries()) {
      const resigner = await loser.connect();
      const { room } = await startDuel(await winner.connect(), resigner, { rated: true });
      await resigner.must("resign", { room });
      await historyOf(eve, index + 1);
    }
    await database.updateTable("ratings").set({ board: "people" }).execute();
    const board = async () =>
      Object.fromEntries(
        (await mona.get("/leaderboards/classic")).players.map(({ name, rating }) => [
          name,
          Math.round(rating * 100),
        ]),
      );
    const before = await board();
    expect(before.Ada).toBeLessThan(140_000);

    await mona.act("voidings", { name: "Eve" });
    const voiding = await mona.act("voidings", { name: "Eve" });
    expect(await board()).toEqual({ Ada: 150_000, Bo: before.Bo });
    expect(await historyOf(ada, 1)).toMatchObject([
      { rated: false, seats: [{ rating: null }, { rating: null }] },
    ]);
    expect((await eve.get("/players/Eve")).ratings.classic.rating * 100).toBeCloseTo(
      before.Eve - (150_000 - before.Ada),
      -1,
    );
    await mona.undo(voiding);
    expect(await board()).toEqual(before);
    expect(await historyOf(ada, 1)).toMatchObject([{ rated: true }]);
  });

  test("the console sees all nodes, and finds rooms, tournaments and players, but no fleet or secret", async () => {
    const { url, urls, mona, database } = await startModerated(newDatabase(), { nodes: 2 });
    const { room, host, guest } = await meet(urls, ["Wanda", "Bo"]);
    for (const peer of [host, guest]) await peer.must("place", { room, ships: FLEET });
    const cup = await hostTournament(url, { title: 'Wanda\'s "race"', format: "race" }, ["Cy"]);
    await cup.send(cup.host, "place", { random: true });
    await signUp(url, "Wanda 2");
    await database
      .insertInto("jobs")
      .values({
        kind: "later",
        key: "",
        dueAt: 5,
        createdAt: 0,
        leasedUntil: 0,
        revision: 0,
        failures: 0,
      })
      .execute();
    const admin = adminApi(url, await mona.post("/tokens", { label: "test" }));

    const status = await admin.status();
    expect(status.nodes.map(({ connections }) => connections).sort()).toEqual([1, 3]);
    expect(status.backlog).toContainEqual({ kind: "later", count: 1, oldestDueAt: 5 });
    const found = await admin.search("WANDA");
    expect(found).toMatchObject({
      rooms: [{ room, phase: "firing", seats: [{ name: "Wanda" }, { name: "Bo" }] }],
      tournaments: [{ tournament: cup.code }],
      players: [{ name: "Wanda 2", isModerator: false }],
    });
    expect(JSON.stringify(found)).not.toMatch(
      new RegExp(`direction|salt|scrypt|account:|${host.secret}|${playerOf(host.secret)}`),
    );
    expect(
      (await admin.search(`https://example.com/r/${room.toLowerCase()}/watch`)).rooms,
    ).toHaveLength(1);
    expect((await admin.search('"race')).tournaments).toHaveLength(1);
    expect(await admin.search("%")).toEqual({ rooms: [], tournaments: [], players: [] });
  });
});

test("closing a room ends it for everyone without showing a fleet, and undoing shows it again", async () => {
  const { url, urls, mona } = await startModerated(sqliteFile(), { nodes: 2 });
  const { room, host, guest } = await meet(urls);
  for (const peer of [host, guest]) await peer.must("place", { room, ships: FLEET });
  const spectator = await connectPeer(urls[1]);
  await spectator.must("watch", { room });

  const closure = await mona.act("closures", { room: room.toLowerCase() });
  expect((await visitor(url).get("/rooms")).rooms).toEqual([]);
  for (const peer of [host, guest, spectator]) {
    await peer.next("dropped");
    expect(await peer.next("ended")).toMatchObject({ abortCause: "closed", fleets: [null, null] });
  }
  const refusals = [
    await visitor(url).get(`/rooms/${room}`),
    await guest.send("chat", { room, text: "Hi" }),
  ];
  for (const command of ["join", "watch", "preview", "record", "rematch"])
    refusals.push(await guest.send(command, { room }));
  expect(new Set(refusals.map(causeOf))).toEqual(new Set(["room-closed"]));
  expect(await (await fetch(`${url}/r/${room}`)).text()).not.toContain("Ada");

  await mona.undo(closure);
  expect((await spectator.must("watch", { room })).view).toMatchObject({
    phase: "ended",
    seats: [{ name: "Ada", ships: null }, {}],
  });
});

test("an archived game can be closed, before or after its log has expired", async () => {
  const { url, mona, data, start, nodes, database } = await startModerated(sqliteFile());
  const ada = await signUp(url, "Ada");
  const rooms = [];
  for (const count of [1, 2]) {
    const { room, seats } = await startDuel(await ada.connect(), await connectPeer(url));
    await seats[0].must("resign", { room });
    await historyOf(ada, count);
    rooms.push(room);
  }
  await mona.act("closures", { room: rooms[0] });
  await expect
    .poll(async () =>
      (await database.selectFrom("games").select("log").execute()).map(({ log }) => log).join(),
    )
    .toContain('\\"x\\",1');
  await nodes[0].close();
  for (const room of rooms) data.logs.delete(room);
  const at = (await start()).url;

  const causes = () =>
    Promise.all(rooms.map(async (room) => causeOf(await ada.get(`/rooms/${room}/record`, { at }))));
  expect(await causes()).toEqual(["room-closed", undefined]);
  const { sanction } = await mona.post(
    "/admin/closures",
    { room: rooms[1], reason: "Rude" },
    { at },
  );
  expect(await causes()).toEqual(["room-closed", "room-closed"]);
  await mona.delete(`/admin/sanctions/${sanction.id}`, { reason: "Sorry" }, { at });
  expect(await causes()).toEqual(["room-closed", undefined]);
});

test("a removed name leaves the list, open views and the big screen, and a closed tournament shows nothing", async () => {
  const { url, urls, mona } = await startModerated(sqliteFile(), { nodes: 2 });
  const { room, guest } = await meet(urls, ["Nasty", "Bo"]);
  const removal = await mona.act("name-removals", { room, seat: 0 });
  expect(namesIn(await guest.next("view"))).toEqual([null, "Bo"]);
  expect((await visitor(url).get("/rooms")).rooms.map(namesIn)).toEqual([[null, "Bo"]]);
  await mona.undo(removal);
  await guest.next("view", (view) => view.seats[0].name === "Nasty");

  const cup = await hostTournament(urls, { title: "Vile", format: "arena", listed: true }, [
    "Nasty",
    "Bo",
  ]);
  const screen = cup.entrants[0];
  await cup.send(cup.host, "start");
  await mona.act("name-removals", { tournament: cup.code, entrant: 1 });
  await screen.next("tournament", ({ standings }) => standings.some(({ name }) => name === null));
  const closure = await mona.act("closures", { tournament: cup.code });
  const last = await screen.next("tournament", ({ title }) => title !== "Vile");
  expect(last.standings.map(({ name }) => name)).toEqual([null, null]);
  expect(causeOf(await visitor(url).get(`/tournaments/${cup.code}`))).toBe("tournament-closed");
  expect((await visitor(url).get("/tournaments")).tournaments).toEqual([]);
  await mona.undo(closure);
  expect(await visitor(url).get(`/tournaments/${cup.code}`)).toMatchObject({
    title: "Vile",
    phase: "ended",
  });
});

test("a closed room does not stall its tournament", async () => {
  const { url, mona } = await startModerated(sqliteFile());
  const cup = await hostTournament(url, { format: "swiss", rounds: 1 }, ["Ada", "Bo", "Cy", "Di"]);
  await cup.send(cup.host, "start");
  const { games } = await cup.until(({ runningCount }) => runningCount === 2);
  for (const { room } of games) await mona.act("closures", { room });
  expect((await cup.ended()).games).toMatchObject([{ winner: null }, { winner: null }]);
});

test("a guest is muted and banned by a report, and an address is banned briefly without being shown", async () => {
  const { url, urls, mona, database } = await startModerated(sqliteFile(), {
    nodes: 2,
    trustProxy: ["loopback"],
  });
  const from = (address) => ({ extraHeaders: { "x-forwarded-for": address } });
  const school = { "x-forwarded-for": "203.0.113.7" };
  const [ada, bo] = [await connectPeer(url), await connectPeer(urls[1], from("203.0.113.7"))];
  const classmate = await connectPeer(url, from("203.0.113.7"));
  const teacher = await signUp(url, "Teacher");
  const { room } = (await ada.must("create", {})).view;
  await bo.must("join", { room, name: "Bo" });
  await ada.must("report", { room, kind: "name" });
  const report = (await mona.get("/admin/reports")).reports[0].id;

  const mute = await mona.act("mutes", { report });
  const chat = () => bo.send("chat", { room, text: "Hi" });
  await expect
    .poll(chat)
    .toMatchObject({ error: { details: { cause: "muted", reason: "Rude", until: null } } });
  await mona.undo(mute);
  await expect.poll(chat).toEqual({ ok: true });
  await mona.act("bans", { report });
  await bo.closed;
  expect(await refusalOf(connectPeer(url, { secret: bo.secret }))).toMatchObject({
    code: "banned",
  });
  expect(classmate.socket.connected).toBe(true);

  for (const hours of [undefined, 49]) {
    expect((await mona.post("/admin/address-bans", { report, hours, reason: "Back" })).status).toBe(
      400,
    );
  }
  expect((await mona.act("address-bans", { report, hours: 1 })).warning).toMatch(/school/);
  expect(await classmate.next("banned")).toMatchObject({ details: { cause: "address" } });
  expect(await refusalOf(teacher.connect(url, school))).toBe("ok");
  expect(
    (await visitor(url, school).post("/accounts", { name: "New", password: PASSWORD })).code,
  ).toBe("banned");
  const seen = [
    await mona.get("/admin/sanctions"),
    await database.selectFrom("audit").selectAll().execute(),
  ];
  expect(JSON.stringify(seen)).not.toContain("203.0");
  await mona.act("address-bans", { address: "2001:db8:0:1::5", hours: 1 });
  expect(await refusalOf(connectPeer(url, from("2001:db8:0:1:ffff::1")))).toMatchObject({
    code: "banned",
  });
  expect(ada.socket.connected).toBe(true);
});

test("an announcement reaches those who are there and those who come, and ends on time", async () => {
  const { url, urls, mona } = await startModerated(sqliteFile(), { nodes: 2 });
  const early = await connectPeer(urls[1]);
  await mona.post("/admin/announcements", { text: "Back soon", minutes: 5 });
  await early.next("announcement", ({ text }) => text === "Back soon");
  const late = connect(url, { secret: newSecret() });
  onTestFinished(() => late.close());
  expect(await new Promise((resolve) => late.onAnnouncement(resolve))).toMatchObject({
    text: "Back soon",
  });
  await mona.post("/admin/announcements", { text: "Now", minutes: 0.01 });
  await early.next("announcement", ({ text }) => text === "");
});
