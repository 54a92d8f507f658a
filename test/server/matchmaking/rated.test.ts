import { expect, test } from "vitest";
import { purge } from "../../../server/database-services.ts";
import {
  historyOf,
  onEachEngine,
  signUp,
  startDuel,
  startService,
} from "../../support/accounts.ts";
import { connectPeer } from "../../support/peer.ts";

const classic = { rules: { preset: "classic" } };
const causeOf = ({ error }) => error?.details?.cause ?? error?.code;

onEachEngine((newDatabase) => {
  async function players(names, more = {}) {
    const service = await startService(newDatabase(), { nodes: 2 });
    const people = await Promise.all(
      names.map((name, index) => signUp(service.urls[index % 2], name, more[name])),
    );
    return { ...service, people, sockets: await Promise.all(people.map((each) => each.connect())) };
  }

  test("a rated game is timed, has a preset's rules, is between accounts, and draws its seats", async () => {
    const {
      url,
      sockets: [a],
    } = await players(["Ada"]);
    const guest = await connectPeer(url);
    const rated = { ...classic, rated: true };
    expect(causeOf(await guest.send("create", rated))).toBe("not-signed-in");
    expect(causeOf(await guest.send("queue", { preset: "classic", rated: true }))).toBe(
      "not-signed-in",
    );
    expect(causeOf(await a.send("create", { ...rated, opponent: "easy" }))).toBe(
      "computer-not-rated",
    );
    for (const rules of [{ preset: "hunt" }, { preset: "classic", size: 9 }]) {
      expect(causeOf(await a.send("create", { rules, rated: true }))).toBe("rated-needs-preset");
    }
    const views = [];
    for (let room = 0; room < 30; room++)
      views.push((await a.must("create", { ...rated, seat: 0 })).view);
    expect(new Set(views.map(({ you }) => you)).size).toBe(2);
    expect(views[0]).toMatchObject({ rated: true, rules: { turnSeconds: 30 } });
    expect(await guest.codeOf("join", { room: views[0].room })).toBe("not-signed-in");
  });

  test("a pair's rated games in a day are capped, and leaderboards have only the active and established", async () => {
    const {
      people: [ada],
      sockets: [a, bot],
      database,
    } = await players(["Ada", "Robo"], { Robo: { bot: true } });
    for (let game = 0; game < 21; game++) {
      const { room } = await startDuel(a, bot, { rated: true });
      await (game % 2 ? a : bot).must("resign", { room });
      if (game === 0) await historyOf(ada, 1);
      if (game === 0) expect((await ada.get("/leaderboards/classic")).players).toEqual([]);
    }
    expect((await historyOf(ada, 21)).filter(({ rated }) => rated)).toHaveLength(20);
    expect((await ada.get("/players/Ada/ratings/classic")).points).toHaveLength(20);
    expect((await ada.get("/leaderboards/classic")).players).toMatchObject([
      { name: "Ada", games: 20, provisional: false },
    ]);
    expect((await ada.get("/leaderboards/classic?bots=true")).players).toMatchObject([
      { name: "Robo" },
    ]);
    await purge(database, Date.now() + 31 * 86_400_000);
    expect((await ada.get("/leaderboards/classic")).players).toEqual([]);
  });

  test("rated quick match prefers a near rating, and takes a far one after a wait", async () => {
    const {
      sockets: [low, high, near],
      database,
    } = await players(["Low", "High", "Near"]);
    const { id: account } = await database
      .selectFrom("accounts")
      .select("id")
      .where("name", "=", "High")
      .executeTakeFirst();
    await database
      .insertInto("ratings")
      .values({
        account,
        preset: "classic",
        rating: 2900,
        deviation: 60,
        volatility: 0.06,
        games: 9,
        playedAt: 0,
        board: null,
      })
      .execute();
    const queue = (peer) => peer.must("queue", { preset: "classic", rated: true });
    expect([(await queue(high)).room, (await queue(low)).room]).toEqual([undefined, undefined]);
    const { room } = await queue(near);
    expect((await low.next("matched")).room).toBe(room);
    expect((await low.must("join", { room })).view).toMatchObject({
      rated: true,
      origin: "quick-match",
    });

    await queue(near);
    expect(await near.must("unqueue", {})).toEqual({ ok: true });
    await queue(low);
    const waitLonger = database.updateTable("tickets").set({ enteredAt: Date.now() - 60_000 });
    await expect
      .poll(
        async () =>
          (await waitLonger.execute()) && high.received.find(({ type }) => type === "matched"),
      )
      .toBeTruthy();
    const { view } = await high.must("join", { room: (await high.next("matched")).room });
    expect(view.seats.map(({ name }) => name).sort()).toEqual(["High", "Low"]);
  });

  test("a challenge keeps its seat, and is accepted, declined or cancelled", async () => {
    const {
      people: [ada, bob, eve],
      sockets: [a, b, e],
    } = await players(["Ada", "Bob", "Eve"]);
    expect(causeOf(await a.send("create", { challenge: "nobody" }))).toBe("no-such-player");
    expect(causeOf(await a.send("create", { challenge: "ada" }))).toBe("own-opponent");
    const challenge = (id) => a.send("create", { ...classic, id, challenge: "bob", listed: true });
    const rooms = [];
    for (const id of ["a", "b", "c"]) rooms.push((await challenge(id)).view.room);
    const [accepted, declined, cancelled] = rooms;
    expect((await challenge("c")).view.room).toBe(cancelled);
    expect(causeOf(await challenge("d"))).toBe("too-many-challenges");
    expect(await b.next("notice", ({ room }) => room === accepted)).toMatchObject({
      kind: "challenge",
      name: "Ada",
    });
    expect((await bob.get("/me/games")).games.map(({ you }) => you)).toEqual([null, null, null]);
    expect((await ada.get("/me/games")).games).toMatchObject(Array(3).fill({ challenged: "Bob" }));
    expect((await eve.get("/rooms")).rooms).toEqual([]);
    expect(causeOf(await e.send("join", { room: accepted }))).toBe("seat-kept");

    await b.must("join", { room: accepted });
    await bob.delete(`/challenges/${declined}`);
    expect(await a.next("ended")).toMatchObject({ room: declined, abortCause: "declined" });
    await a.must("resign", { room: cancelled });
    expect((await bob.get("/me/games")).games).toMatchObject([{ room: accepted, you: 1 }]);
  });
});
