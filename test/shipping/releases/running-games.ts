/** Games that a node of an earlier release and one of today's serve together, or in turn. */
import { describe, expect, test } from "vitest";
import { startLargeGame } from "../../support/large-game.ts";
import { fireInOrder, placeFleets, storedPartOf } from "./playing.ts";

const GAMES = {
  "classic duel": { rules: { preset: "classic" } },
  hunt: { rules: { preset: "hunt" } },
  "salvo duel": { rules: { preset: "salvo" } },
  "sea battle": { rules: { preset: "sea-battle" } },
  "timed duel": { rules: { preset: "classic", turnSeconds: 600 }, listed: true },
  "duel against the computer": { opponent: "expert" },
  "hunt against the computer": { rules: { preset: "hunt" }, seat: 1, opponent: "easy" },
};

const getJson = async (url) => (await fetch(url)).json();

/** `builds.earlier` and `redisUrl()` are ready by the time that a test runs. */
export function testRunningGames(builds, redisUrl) {
  // The clients are those of the build that goes first, so each SDK also meets the other server.
  describe.each([
    ["first its node, then today's", "earlier", "today"],
    ["first today's node, then its own", "today", "earlier"],
  ])("%s", (_, first, second) => {
    const startNodes = () =>
      Promise.all([first, second].map((name) => builds[name].serve(redisUrl())));
    const connect = (node, secret = builds[first].newSecret()) =>
      builds[first].connect(node.url, secret);

    /** `rejoin` stops the node, and then seats the same players through another. */
    async function startGame(node, options) {
      const secrets = (options.opponent ? [0] : [0, 1]).map(() => builds[first].newSecret());
      const clients = secrets.map((secret) => connect(node, secret));
      const rooms = [await clients[0].create({ name: "Ann", ...options })];
      const { code } = rooms[0];
      if (clients[1]) rooms.push(await clients[1].join(code, { name: "Bo" }));
      await placeFleets(rooms);

      async function rejoin(other) {
        for (const client of clients) client.close();
        expect(await node.stop()).toBe(0);
        return Promise.all(secrets.map((secret) => connect(other, secret).join(code)));
      }
      return { code, rooms, rejoin };
    }

    test.each(Object.entries(GAMES))("a running %s is handed over whole", async (_, options) => {
      const [from, to] = await startNodes();
      const { code, rooms, rejoin } = await startGame(from, options);
      await Promise.all(rooms.map((room) => fireInOrder(room, 8)));
      // Until it is a person's move, the computer could still change the view.
      if (options.opponent) await rooms[0].until((view) => view.turn === view.you);
      if (options.opponent === "easy") await rooms[0].peek();
      await rooms[0].chat("Héllo 🚢");
      await Promise.all(rooms.map((room) => room.until((view) => view.chat.length === 1)));
      const before = rooms.map(({ view }) => storedPartOf(view));

      const rejoined = await rejoin(to);
      // A field that only one of the two builds knows is no difference.
      const after = rejoined.map(({ view }) => storedPartOf(view));
      const [older, newer] = first === "earlier" ? [before, after] : [after, before];
      expect(newer).toMatchObject(older);

      const [view] = await Promise.all(rejoined.map((room) => fireInOrder(room)));
      expect(view.reason).toBe("sunk");
      expect(builds[first].game.verifyGame(view)).toEqual({ status: "fair" });

      const restarted = await builds[first].serve(redisUrl());
      const nodes = first === "earlier" ? [restarted, to] : [to, restarted];
      const records = await Promise.all(
        nodes.map(({ url }) => getJson(`${url}/api/rooms/${code}/record`)),
      );
      expect(records[0].events).toHaveLength(view.seq);
      expect(records[1]).toMatchObject(records[0]);
    });

    test("a clock that one node started runs out on the other", async () => {
      const [from, to] = await startNodes();
      const { rejoin } = await startGame(from, { rules: { turnSeconds: 2 } });
      const [room] = await rejoin(to);
      const { seq } = room.view;

      const isLateAutoShot = (shot) => shot.auto && shot.seq > seq;
      const view = await room.until(
        ({ phase, seats }) =>
          phase === "ended" || seats.some(({ shots }) => shots.some(isLateAutoShot)),
      );
      expect(view.phase).toBe("firing");
    });

    test("players on the two nodes are matched, chat, play and have a rematch", async () => {
      const nodes = await startNodes();
      const clients = nodes.map((node) => connect(node));
      const rooms = await Promise.all(
        clients.map((client) => client.quickMatch({ preset: "salvo" })),
      );
      expect(rooms[1].code).toBe(rooms[0].code);

      for (const room of rooms) await room.chat(`From seat ${room.view.you}`);
      const { chat } = await rooms[0].until((view) => view.chat.length === 2);
      expect(chat.map(({ text }) => text)).toEqual(
        rooms.map(({ view }) => `From seat ${view.you}`),
      );
      await placeFleets(rooms);
      const ends = await Promise.all(rooms.map((room) => fireInOrder(room)));
      expect(ends).toMatchObject(rooms.map(() => ({ reason: "sunk", winner: ends[0].winner })));

      for (const room of rooms) await room.rematch();
      const { next } = await rooms[0].until((view) => view.next !== null);
      const rematch = await Promise.all(clients.map((client) => client.join(next)));
      expect(rematch.map(({ view }) => view)).toMatchObject(
        ends.map(({ you, room }) => ({ you: 1 - you, previous: room })),
      );
      await placeFleets(rematch);
      await rematch[0].resign();
      const { winner } = await rematch[1].until(({ phase }) => phase === "ended");
      expect(winner).toBe(rematch[1].view.you);
    });

    test("a room that one node lists is in the other's list", async () => {
      const [from, to] = await startNodes();
      const { code } = await connect(from).create({ listed: true });
      const listed = async () =>
        (await getJson(`${to.url}/api/rooms`)).rooms.map(({ room }) => room);
      await expect.poll(listed).toContain(code);
    });
  });

  test("its SDK plays and watches a whole game on today's server", async () => {
    const { connect, newSecret, game } = builds.earlier;
    const { url } = await builds.today.serve(redisUrl());
    const host = await connect(url, newSecret()).create();
    const spectator = await connect(url).watch(host.code);
    const players = [host, await connect(url, newSecret()).join(host.code)];
    await placeFleets(players);
    await Promise.all(players.map((room) => fireInOrder(room)));

    const folded = await spectator.until(({ phase }) => phase === "ended");
    const fresh = await connect(url).watch(host.code);
    expect(game.verifyGame(folded)).toEqual({ status: "fair" });
    expect(storedPartOf(fresh.view)).toMatchObject(storedPartOf(folded));
    expect((await host.record()).events.at(-1)).toMatchObject({ type: "ended", reason: "sunk" });
  });

  test("its SDK gets a view that today's would get in parts", async () => {
    const { url } = await builds.today.serve(redisUrl());
    const { room } = await startLargeGame(url, 1000);
    const { view } = await builds.earlier.connect(url).watch(room);
    expect(view.seats.flatMap(({ shots }) => shots)).toHaveLength(1000);
  });

  test("its SDK keeps a true view through an unseating, a claim and a withdrawn offer", async () => {
    const { connect, newSecret, game } = builds.earlier;
    const { url } = await builds.today.serve(redisUrl(), undefined, { CLAIM_SECONDS: "0" });
    const host = await builds.today.connect(url, newSecret()).create({ rules: { preset: "hunt" } });
    const spectator = await connect(url).watch(host.code);
    const guest = await connect(url, newSecret()).join(host.code);
    const guestIsOut = new Promise((resolve) => guest.onClose(resolve));
    await placeFleets([host, guest]);

    await host.unseat();
    expect(await guestIsOut).toMatchObject({ code: "not-allowed" });
    await spectator.until(({ phase, seats }) => phase === "placing" && seats[1] === null);

    await (await connect(url, newSecret()).join(host.code)).leave();
    await host.claim();
    const ended = await spectator.until(({ phase }) => phase === "ended");
    expect([ended.winner, game.verifyGame(ended)]).toEqual([null, { status: "fair" }]);

    await host.rematch();
    await spectator.until(({ seats }) => seats[0].wantsRematch);
    await host.rematch({ withdraw: true });
    await spectator.until(({ seats }) => !seats[0].wantsRematch);
  });
}
