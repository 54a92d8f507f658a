import { expect, test } from "vitest";
import { verifyGame } from "../../../shared/room/proof.ts";
import {
  FLEET,
  historyOf,
  onEachEngine,
  PASSWORD,
  signUp,
  startDuel,
  startService,
  visitor,
} from "../../support/accounts.ts";
import { connectPeer } from "../../support/peer.ts";

const cellsOf = (ships) =>
  ships.flatMap(({ row, length }) => Array.from({ length }, (_, col) => ({ row, col })));

onEachEngine((newDatabase) => {
  async function twoPlayers(options) {
    const service = await startService(newDatabase(), { nodes: 2, ...options });
    const [ada, bob] = await Promise.all([
      signUp(service.urls[0], "Ada"),
      signUp(service.urls[1], "Bob"),
    ]);
    return { ...service, ada, bob, a: await ada.connect(), b: await bob.connect() };
  }

  test("a rated game is archived and rated once, and its link outlives its log", async () => {
    const { ada, bob, a, b, url, data, database } = await twoPlayers();
    const { room, seats } = await startDuel(a, b, { rated: true, listed: true, name: "Not Ada" });
    const seat = seats.indexOf(a);
    await seats[0].must("fire", { room, cells: [{ row: 0, col: 0 }] });
    await b.must("chat", { room, text: "too good" });
    expect((await bob.get("/me/games")).games).toMatchObject([{ room, you: 1 - seat, turn: 1 }]);
    await b.must("resign", { room });

    const [game] = await historyOf(ada, 1);
    expect(game).toMatchObject({ room, rated: true, winner: seat, reason: "resigned", seat });
    expect(game.seats[seat]).toMatchObject({ name: "Ada", account: "person" });
    // Glicko-2 for two new players.
    expect(game.seats[seat].rating.after).toBeCloseTo(1662.31, 1);
    const stranger = visitor(url);
    const profile = await stranger.get("/players/bob");
    expect(profile).toMatchObject({ name: "Bob", bot: false, online: true, habits: null });
    expect(profile.ratings.classic).toMatchObject({ games: 1, provisional: true });
    expect(profile.ratings.classic.rating).toBeCloseTo(1337.69, 1);
    expect(profile.ratings.classic.deviation).toBeCloseTo(290.32, 1);
    expect(profile.ratings.salvo).toEqual({
      rating: 1500,
      deviation: 350,
      games: 0,
      provisional: true,
    });
    expect(profile.opponents).toEqual([{ name: "Ada", bot: false, games: 1, wins: 0, losses: 1 }]);
    expect((await stranger.get(`/rooms/${room}/ratings`)).changes[seat]).toEqual(
      game.seats[seat].rating,
    );
    expect((await stranger.get("/players/Ada/ratings/classic")).points).toHaveLength(1);

    // Chat after the end reaches the archive too, and rates nothing again.
    await a.must("chat", { room, text: "thanks" });
    const entries = () => database.selectFrom("games").select("entryCount").execute();
    await expect.poll(entries).toEqual([{ entryCount: data.logs.get(room).length }]);
    await expect.poll(() => database.selectFrom("openSeats").selectAll().execute()).toEqual([]);
    expect((await stranger.get("/players/Ada")).ratings.classic.games).toBe(1);

    const before = (await a.must("record", { room })).record;
    data.logs.delete(room);
    expect(await stranger.get(`/rooms/${room}/record`)).toMatchObject(before);
    const { view } = await (await ada.connect()).must("join", { room });
    expect(view).toMatchObject({ archived: true, you: seat, winner: seat, phase: "ended" });
    expect(verifyGame(view)).toEqual({ status: "fair" });
    expect(view.chat.map(({ text }) => text)).toEqual(["too good", "thanks"]);
    expect(await (await connectPeer(url)).codeOf("join", { room })).toBe("room-full");
    expect(await stranger.get(`/rooms/${room}`)).toMatchObject({ archived: true, you: null });
  });

  test("unlisted games stay private, in the history, the totals and the archive", async () => {
    const { ada, bob, a, b, url, data } = await twoPlayers();
    const rooms = [];
    for (const options of [{ watchable: false }, { listed: true }, {}]) {
      const { room } = await startDuel(a, b, options);
      await b.must("resign", { room });
      rooms.unshift(room);
    }
    expect((await historyOf(ada, 3)).map(({ room }) => room)).toEqual(rooms);
    const first = await ada.get("/players/Ada/games?limit=2");
    const second = await ada.get(`/players/Ada/games?limit=2&after=${first.next}`);
    expect([...first.games, ...second.games].map(({ room }) => room)).toEqual(rooms);
    expect(second.next).toBeNull();

    for (const other of [bob, visitor(url)]) {
      expect((await other.get("/players/Ada/games")).games).toMatchObject([{ room: rooms[1] }]);
      expect(await other.get("/players/Ada")).toMatchObject({
        results: { classic: { games: 1 } },
        habits: null,
      });
    }
    const own = await ada.get("/players/Ada");
    expect(own.results.classic).toMatchObject({ games: 3, wins: 3, losses: 0 });
    expect(own.habits.hiding.slice(0, 6)).toEqual([3, 3, 3, 3, 3, 0]);

    data.logs.delete(rooms[2]);
    for (const path of ["", "/record", "/ratings"]) {
      expect((await visitor(url).get(`/rooms/${rooms[2]}${path}`)).code).toBe("no-spectators");
    }
    expect((await bob.get(`/rooms/${rooms[2]}/record`)).status).toBe(200);
  });

  test("an aborted game changes nothing, and its fleets stay hidden in the archive", async () => {
    const { ada, bob, a, b, data } = await twoPlayers();
    const { room } = (await a.must("create", { rules: { preset: "classic" }, rated: true })).view;
    await b.must("join", { room });
    await a.must("place", { room, ships: FLEET });
    await b.must("resign", { room });
    expect(await historyOf(ada, 1)).toMatchObject([{ reason: "aborted", rated: false }]);
    expect(await ada.get("/players/Ada")).toMatchObject({ ratings: { classic: { games: 0 } } });
    expect((await ada.get("/players/Ada")).results).toEqual({});
    data.logs.delete(room);
    const seen = [
      await bob.get("/me/export"),
      await bob.get(`/rooms/${room}/record`),
      await b.must("join", { room }),
    ];
    expect(JSON.stringify(seen)).not.toContain("direction");
  });

  test("a guest's games become the account's: running, ended and archived", async () => {
    const { bob, b, url, data } = await twoPlayers();
    const [guest, friend] = [await connectPeer(url), await connectPeer(url)];
    const archived = await startDuel(guest, b, { name: "me" });
    await b.must("resign", { room: archived.room });
    await historyOf(bob, 1);
    data.logs.delete(archived.room);
    const hunt = (await friend.must("create", { rules: { preset: "hunt" } })).view.room;
    await friend.must("place", { room: hunt, ships: FLEET });
    await guest.must("join", { room: hunt });
    for (const cell of [{ row: 9, col: 9 }, ...cellsOf(FLEET)])
      await guest.must("fire", { room: hunt, cells: [cell] });
    const running = await startDuel(guest, friend);
    const waiting = (await guest.must("create", {})).view.room;
    const strangers = (await friend.must("create", {})).view.room;

    const cy = await signUp(url, "Cy");
    const rooms = [archived.room, hunt, running.room, waiting];
    const seats = [...rooms, strangers, "AAAAAAAA"].map((room) => ({ room, secret: guest.secret }));
    for (let repeat = 0; repeat < 2; repeat++)
      expect((await cy.post("/me/seats", { seats })).rooms).toEqual(rooms);

    expect((await historyOf(cy, 2)).map(({ room }) => room)).toEqual([hunt, archived.room]);
    expect(await cy.get("/players/Cy")).toMatchObject({
      results: { classic: { games: 1, wins: 1 }, hunt: { games: 1, wins: 0, fired: 18, hits: 17 } },
      bestHunt: { shots: 18, room: hunt },
      opponents: [{ name: "Bob", games: 1, wins: 1 }],
    });
    expect((await bob.get("/players/Bob")).opponents).toMatchObject([{ name: "Cy", losses: 1 }]);

    // The old secret opens nothing, and does not take the seat that is still free.
    const shot = { room: running.room, cells: [{ row: 0, col: 0 }] };
    await guest.next("dropped", ({ room }) => room === running.room);
    expect(await guest.codeOf("fire", shot)).toBe("not-seated");
    expect((await guest.send("join", { room: waiting })).error.details.cause).toBe("signed-up");
    const c = await cy.connect();
    expect((await c.must("join", { room: running.room })).view.seats[0]).toMatchObject({
      name: "Cy",
      account: "person",
      ships: FLEET,
    });
    expect(await c.codeOf("fire", shot)).toBe("ok");
  });

  test("erasing an account takes its name and chat from all that is served, and opponents keep their games", async () => {
    const { ada, bob, a, b, url, data, database } = await twoPlayers();
    const [expired, ended, running] = [
      await startDuel(a, b, { rated: true }),
      await startDuel(a, b, { listed: true }),
      await startDuel(a, b),
    ];
    for (const { room } of [expired, ended, running])
      await a.must("chat", { room, text: "I am Ada" });
    await b.must("chat", { room: ended.room, text: "hello" });
    for (const { room } of [expired, ended]) await a.must("resign", { room });
    const challenge = (await b.must("create", { challenge: "Ada" })).view.room;
    await bob.put("/me/following/Ada");
    await historyOf(bob, 2);
    data.logs.delete(expired.room);
    const { token } = await ada.post("/tokens", { label: "bot" });
    const exported = await ada.get("/me/export");
    expect(exported).toMatchObject({ account: { name: "Ada" }, tokens: [{ label: "bot" }] });
    expect(exported.games.map(({ record }) => record.room)).toEqual([ended.room, expired.room]);
    expect(JSON.stringify(exported)).not.toMatch(/scrypt|battleship_token/);

    expect((await ada.delete("/me", { password: "not it" })).code).toBe("wrong-password");
    const cookie = ada.cookie();
    expect((await ada.delete("/me", { password: PASSWORD })).status).toBe(200);
    await a.closed;
    for (const headers of [{ cookie }, { authorization: `Bearer ${token}` }]) {
      expect((await visitor(url).get("/me", headers)).status).toBe(401);
    }
    expect((await ada.post("/sessions", { name: "Ada", password: PASSWORD })).status).toBe(401);
    expect((await bob.get("/players/Ada")).status).toBe(404);

    const paths = [
      "/players/Bob",
      "/players/Bob/games",
      "/me/following",
      "/me/games",
      "/me/export",
      "/rooms",
    ];
    for (const { room } of [expired, ended, running])
      paths.push(`/rooms/${room}`, `/rooms/${room}/record`);
    for (const path of paths) {
      const reply = await bob.get(path);
      expect(reply.status, path).toBe(200);
      expect(JSON.stringify(reply), path).not.toMatch(/\bAda\b/);
    }
    expect(await historyOf(bob, 3)).toMatchObject([
      { room: running.room, reason: "resigned", winner: 1 },
      {},
      { rated: true },
    ]);
    expect((await bob.get(`/rooms/${ended.room}`)).chat).toMatchObject([{ text: "hello" }]);
    expect(await bob.get(`/rooms/${challenge}`)).toMatchObject({ abortCause: "declined" });
    for (const table of ["accounts", "lookAlikes", "games", "gameSeats", "scores", "notices"]) {
      expect(JSON.stringify(await database.selectFrom(table).selectAll().execute())).not.toMatch(
        /\bAda\b/i,
      );
    }
    await signUp(url, "Ada");
  });
});
