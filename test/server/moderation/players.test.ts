/** What players do for themselves: blocking and reporting. And the wait after abandoned games. */
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret, safetyApi } from "../../../client/sdk/index.ts";
import { purge } from "../../../server/database-services.ts";
import { playerOf } from "../../../server/rooms/log/digests.ts";
import {
  FLEET,
  onEachEngine,
  PASSWORD,
  signUp,
  sqliteFile,
  startDuel,
  startService,
} from "../../support/accounts.ts";
import { meet, startModerated } from "../../support/moderation.ts";
import { connectPeer } from "../../support/peer.ts";
import { hostTournament } from "../../support/tournaments.ts";

const DAY_MS = 86_400_000;
const CLASSIC = { preset: "classic" };
const chatOf = async (peer, room, role = "join") =>
  (await peer.must(role, { room })).view.chat.map(({ text }) => text);

onEachEngine((newDatabase) => {
  test("a blocked player's chat reaches everyone but the blocker, and looks the same to its writer", async () => {
    const { urls } = await startService(newDatabase(), { nodes: 2 });
    const { room, host: ada, guest: bo } = await meet(urls);
    await bo.must("chat", { room, text: "one" });
    const { block } = await ada.must("block", { room });
    expect((await ada.must("block", { room })).block).toEqual(block);
    expect((await ada.must("blocks", {})).blocks).toEqual([{ ...block, name: "Bo" }]);
    await bo.must("unblock", { block: block.id });
    await bo.must("chat", { room, text: "two" });
    await ada.must("chat", { room, text: "three" });

    expect(await chatOf(ada, room)).toEqual(["one", "three"]);
    expect(JSON.stringify(ada.received)).not.toContain("two");
    expect(await chatOf(bo, room)).toEqual(["one", "two", "three"]);
    expect(JSON.stringify(bo.received)).not.toMatch(/block/i);
    expect(await chatOf(await connectPeer(urls[0]), room, "watch")).toHaveLength(3);
    await ada.must("unblock", { block: block.id });
    await bo.must("chat", { room, text: "four" });
    expect(await chatOf(ada, room)).toEqual(["one", "three", "four"]);
  });

  test.each([false, true])(
    "two who are blocked are not paired, but each is with a third (rated: %s)",
    async (rated) => {
      const { url, urls } = await startService(newDatabase(), { nodes: 2 });
      const people = await Promise.all(["Ada", "Bo", "Cy", "Di"].map((name) => signUp(url, name)));
      const peers = await Promise.all(people.map((person, at) => person.connect(urls[at % 2])));
      await peers[0].must("block", { name: "bo" });
      for (const peer of peers.slice(0, 2))
        expect((await peer.must("queue", { ...CLASSIC, rated })).room).toBeUndefined();
      for (const peer of peers.slice(2)) await peer.must("queue", { ...CLASSIC, rated });
      const rooms = await Promise.all(peers.map(async (peer) => (await peer.next("matched")).room));
      expect(rooms[0]).not.toBe(rooms[1]);
      expect(new Set(rooms).size).toBe(2);
    },
  );

  test("a block follows a guest into an account, and hides a challenge without telling its sender", async () => {
    const { url } = await startService(newDatabase());
    const { room, host, guest } = await meet([url]);
    await host.must("block", { room });
    const [ada, bo, cy] = [
      await signUp(url, "Ada"),
      await signUp(url, "Bo"),
      await signUp(url, "Cy"),
    ];
    await ada.post("/me/seats", { seats: [{ room, secret: host.secret }] });
    await bo.post("/me/seats", { seats: [{ room, secret: guest.secret }] });
    const listening = await ada.connect();
    const unwanted = (await (await bo.connect()).must("create", { challenge: "Ada" })).view.room;
    const wanted = (await (await cy.connect()).must("create", { challenge: "Ada" })).view.room;

    await listening.next("notice", (notice) => notice.room === wanted);
    expect(JSON.stringify(listening.received)).not.toContain(unwanted);
    expect((await ada.get("/me/games")).games.map((game) => game.room).sort()).toEqual(
      [room, wanted].sort(),
    );
    expect((await bo.get("/me/games")).games).toContainEqual(
      expect.objectContaining({ room: unwanted, challenged: "Ada" }),
    );
  });

  test("reports carry the server's evidence, are merged, outlive their room, and are deleted in time", async () => {
    const { urls, mona, data, database } = await startModerated(newDatabase(), { nodes: 2 });
    const { room, host: ada, guest: bo } = await meet(urls, ["Ada", "B\0o"]);
    for (const peer of [ada, bo]) await peer.must("place", { room, ships: FLEET });
    await ada.must("fire", { room, cells: [{ row: 9, col: 9 }] });
    await bo.must("fire", { room, cells: [{ row: 0, col: 0 }] });
    await ada.must("chat", { room, text: "Hello" });
    await bo.must("chat", { room, text: "<b>Idiot</b>" });
    const [own, rude] = (await ada.must("join", { room })).view.chat;
    const spectator = await connectPeer(urls[0]);

    expect(await ada.codeOf("report", { room, kind: "chat", seq: own.seq })).toBe("not-found");
    expect(await ada.codeOf("report", { room, kind: "chat", text: "Forged" })).toBe("bad-request");
    expect(await ada.codeOf("report", { room, kind: "name", seat: 0 })).toBe("not-allowed");
    await ada.must("report", { room, kind: "game" });
    for (const peer of [ada, ada, spectator]) {
      await peer.must("report", { room, seat: 1, kind: "chat", seq: rude.seq, note: "Look\0" });
    }
    data.logs.delete(room);

    const { reports } = await mona.get("/admin/reports");
    expect(reports).toMatchObject([
      { kind: "chat", name: "B o", room, count: 2, notes: ["Look", "Look"] },
      {
        kind: "game",
        count: 1,
        evidence: { game: { shots: [{ row: 0, col: 0, result: "hit" }] } },
      },
    ]);
    expect(reports[0].evidence.chat).toMatchObject([
      { text: "Hello", isAccused: false, isReported: false },
      { text: "<b>Idiot</b>", isAccused: true, isReported: true },
    ]);
    expect(JSON.stringify(reports)).not.toMatch(
      new RegExp(`direction|salt|Ada|${playerOf(bo.secret)}`),
    );
    expect(
      (await mona.post(`/admin/reports/${reports[0].id}/resolution`, { reason: "Seen" })).code,
    ).toBe("ok");
    expect((await mona.get("/admin/reports?status=resolved")).reports).toHaveLength(1);
    expect((await mona.get("/admin/status")).openReports).toBe(1);

    await ada.must("block", { name: "Mona" });
    const tables = ["addresses", "reports", "blocks", "audit"];
    const counts = () =>
      Promise.all(
        tables.map(
          async (table) => (await database.selectFrom(table).selectAll().execute()).length,
        ),
      );
    await expect.poll(counts).toEqual([1, 2, 1, 1]);
    for (const [days, left] of [
      [6, [1, 2, 1, 1]],
      [8, [0, 2, 1, 1]],
      [91, [0, 0, 0, 1]],
      [366, [0, 0, 0, 0]],
    ]) {
      await purge(database, Date.now() + days * DAY_MS);
      expect(await counts(), `after ${days} days`).toEqual(left);
    }
  });

  test("erasing an account takes its name and lines out of moderation's records", async () => {
    const { url, mona } = await startModerated(newDatabase());
    const [eve, bo] = [await signUp(url, "Evelyn"), await signUp(url, "Bo")];
    const [e, b] = [await eve.connect(), await bo.connect()];
    const { room } = await startDuel(e, b);
    await e.must("chat", { room, text: "I am Evelyn" });
    await b.must("chat", { room, text: "Rude" });
    await e.must("report", { room, kind: "chat" });
    await b.must("report", { room, kind: "name" });
    await b.must("block", { room });
    await mona.act("bans", { name: "Evelyn" });
    expect(await eve.get("/me/export")).toMatchObject({
      sanctions: [{ kind: "ban" }],
      reportsMade: [{ kind: "chat" }],
    });
    expect((await eve.delete("/me", { password: PASSWORD })).code).toBe("ok");

    const kept = [
      await mona.get("/admin/reports"),
      await mona.get("/admin/audit"),
      await mona.get("/admin/sanctions"),
      await b.must("blocks", {}),
    ];
    expect(JSON.stringify(kept)).not.toContain("Evelyn");
    expect(kept[0].reports[0].evidence.chat).toMatchObject([{ text: "Rude" }]);
  });
});

test("a stranger cannot report into a room without spectators, and a title and an entrant can be reported", async () => {
  const { url, mona } = await startModerated(sqliteFile());
  const { room } = await meet([url], ["Ada", "Bo"], { watchable: false });
  const race = await hostTournament(url, { title: "Dull", format: "race" }, ["Cy"]);
  expect(await race.host.codeOf("report", { room, seat: 0, kind: "game" })).toBe("no-spectators");
  await race.entrants[0].must("report", { tournament: race.code, kind: "name" });
  await race.host.must("report", { tournament: race.code, entrant: 1, kind: "name" });
  expect((await mona.get("/admin/reports")).reports).toMatchObject([
    { tournament: race.code, evidence: { title: "Dull" } },
    { tournament: race.code, name: "Cy" },
  ]);
});

test("reports are limited in rate, and the SDK says so at once", async () => {
  const { url } = await startService("sqlite::memory:");
  await signUp(url, "Bo");
  const client = connect(url, { secret: newSecret(), waitOnRateLimit: true });
  onTestFinished(() => client.close());
  const report = () => safetyApi(client).report({ name: "Bo", kind: "name" });
  for (let count = 0; count < 10; count++) await report();
  await expect(report()).rejects.toMatchObject({
    code: "rate-limited",
    details: { cause: "reports" },
  });
});

test("whoever keeps abandoning quick matches waits longer each time, and is told why", async () => {
  const { url, database } = await startService(sqliteFile(), { claimSeconds: 0 });
  const [stayer, leaver] = [await connectPeer(url), await connectPeer(url)];
  for (let game = 0; game < 3; game++) {
    await stayer.must("queue", CLASSIC);
    const { room } = await leaver.must("queue", CLASSIC);
    await stayer.must("join", { room });
    await stayer.must("place", { room, random: true });
    await expect.poll(() => stayer.codeOf("claim", { room })).toBe("ok");
  }
  const waitOf = async () => (await leaver.send("queue", CLASSIC)).error;
  expect(await waitOf()).toMatchObject({
    code: "not-allowed",
    message: expect.stringContaining("left several quick matches"),
    details: {
      cause: "abandoned-games",
      retryAfterMs: expect.toSatisfy((ms) => ms > 0 && ms <= 60_000),
    },
  });
  expect(await stayer.must("queue", CLASSIC)).toEqual({ ok: true });

  const row = {
    player: playerOf(leaver.secret),
    room: "EARLIER2",
    createdAt: Date.now() - 3600_000,
  };
  await database.insertInto("abandonments").values(row).execute();
  expect((await waitOf()).details.retryAfterMs).toBeGreaterThan(60_000);
  await database
    .updateTable("abandonments")
    .set({ createdAt: Date.now() - 121_000 })
    .execute();
  expect(await waitOf()).toBeUndefined();
});
