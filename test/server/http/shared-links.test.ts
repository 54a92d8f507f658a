/** What chat apps, frames and the Watch page are given. */
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { TokenBucketLimiter } from "../../../server/limits/rate-limiter.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import { historyOf, signUp, startDuel, startService, visitor } from "../../support/accounts.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { connectPeer, patrolBoatAt, startHunt } from "../../support/peer.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { hostTournament } from "../../support/tournaments.ts";
import { ask, stopClock } from "../limits/clients.ts";

const htmlOf = (url, headers = {}) =>
  new Promise<string>((resolve) => get(url, { headers }, (response) => resolve(text(response))));
const bytesOf = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

async function tagsOf(url, headers = {}) {
  const tags = (await htmlOf(url, headers)).matchAll(/property="og:([\w:]+)" content="([^"]*)"/g);
  return Object.fromEntries([...tags].map(([, name, content]) => [name, content]));
}

test("an invitation has escaped tags and a PNG, and fetching them takes no seat", async () => {
  const { url } = await startLocalNode();
  const host = await connectPeer(url);
  const { room } = (await host.must("create", { name: `"><script>$'&` })).view;
  const tags = await tagsOf(`${url}/r/${room.toLowerCase()}`);
  expect(tags).toMatchObject({
    title: "&quot;&gt;&lt;script&gt;$&#39;&amp; invites you to Battleship",
    description: "Classic, 10 by 10. Open the link to take the free seat.",
    url: `${url}/r/${room}`,
  });
  expect((await htmlOf(tags.url)).match(/<script|<title/g)).toEqual(["<title", "<script"]);

  const png = await bytesOf(tags.image);
  expect([png.toString("ascii", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    ...["PNG", Number(tags["image:width"]), Number(tags["image:height"])],
  ]);
  const view = await visitor(url).get(`/rooms/${room}`);
  expect([view.spectators, view.seats.filter(Boolean).length]).toEqual([0, 1]);
});

test.each([
  ["de-AT,en;q=0.5", 'lang="de" dir="ltr"', "Schiffe versenken"],
  ["nl,ar;q=0.8", 'lang="ar" dir="rtl"', "معركة السفن"],
  ["nl", 'lang="en" dir="ltr"', "Battleship"],
  ["*", 'lang="en" dir="ltr"', "Battleship"],
  [";;q=,\u00ff", 'lang="en" dir="ltr"', "Battleship"],
])("a chat app that asks for %s gets %s", async (language, attributes, name) => {
  const { url } = await startLocalNode();
  const { room } = await startHunt(url);
  const headers = { "accept-language": language };
  const tags = await tagsOf(`${url}/r/${room}/watch`, headers);
  expect(tags).toMatchObject({ site_name: name, title: expect.stringContaining(name) });
  expect(tags.description.includes("Watch it live")).toBe(name === "Battleship");
  const home = await htmlOf(url, headers);
  expect(home).toContain(`<html ${attributes}>`);
  expect(home).toContain(`<title>${name}</title>`);
});

test("a picture shows the shots, and no ship before the end", async () => {
  const { url } = await startLocalNode();
  const hunts = [await startHunt(url), await startHunt(url, { ships: [patrolBoatAt(5, 5)] })];
  const pictures = () =>
    Promise.all(hunts.map(({ room }) => bytesOf(`${url}/r/${room}/picture.png`)));
  const [before] = await pictures();
  for (const { fire } of hunts) await fire(9, 9);
  const [first, second] = await pictures();
  expect([first.equals(second), first.equals(before)]).toEqual([true, false]);
  expect((await tagsOf(`${url}/r/${hunts[0].room}/watch`)).description).toMatch("Ships left: 1.");

  for (const { room, hunter } of hunts) await hunter.must("resign", { room });
  const ended = await pictures();
  expect(ended[0].equals(ended[1])).toBe(false);
});

test("a forged Host reaches no tag", async () => {
  const forged = { host: "forged.test", "x-forwarded-host": "forged.test" };
  for (const publicUrl of [undefined, "https://games.test"]) {
    const { url } = await startLocalNode(memoryStore(), { publicUrl });
    const link = `${url}/r/${(await startHunt(url)).room}/watch`;
    expect(await htmlOf(link, forged)).not.toContain("forged");
    const tags = await tagsOf(link, forged);
    expect(tags.title).toMatch("hunts");
    expect(tags.url).toBe(publicUrl && link.replace(url, publicUrl));
  }
});

test("a closed room, a race's room and an unknown code look alike, and a tournament has tags", async () => {
  const { url } = await startService("sqlite::memory:");
  const closed = await startHunt(url, { watchable: false });
  const invitation = await (await connectPeer(url)).must("create", { watchable: false });
  const race = await hostTournament(url, { format: "race", title: "<Class 4>" }, ["Ann", "Bo"]);
  await race.send(race.host, "place", { ships: [patrolBoatAt(0, 0)] });
  await race.send(race.host, "start");
  const sealed = await race.entrants[0].next("paired");

  const plain = await htmlOf(`${url}/`);
  for (const room of [closed.room, invitation.view.room, sealed.room, "ZZZZZZZZ"]) {
    for (const path of [`/r/${room}`, `/r/${room}/watch`, `/t/${room}`]) {
      expect(await htmlOf(url + path), path).toBe(plain);
    }
    const picture = await fetch(`${url}/r/${room}/picture.png`);
    expect([picture.status, await picture.text()]).toEqual([404, "Not Found"]);
  }
  const tags = await tagsOf(`${url}/t/${race.code}`);
  expect(tags.title).toBe("&lt;Class 4&gt; · Battleship");
  expect(tags.description).toMatch("Race, with 2 entrants.");
  expect((await fetch(tags.image)).headers.get("content-type")).toBe("image/png");
});

test("wrong codes in links use up the same guesses as in the API", async () => {
  stopClock();
  const { url } = await startLocalNode();
  const { room } = await startHunt(url);
  const statusOf = async (path) => (await ask(url, path)).status;
  // All but two of the address's guesses are taken away, which saves making thousands.
  const lookup = vi.spyOn(TokenBucketLimiter.prototype, "chargeCodeLookup");
  onTestFinished(() => lookup.mockRestore());
  await statusOf(`/api/rooms/${room}`);
  (lookup.mock.contexts[0] as TokenBucketLimiter).address.wrongCodes.request.content = 2;

  await statusOf("/r/ZZZZZZZZ");
  expect(await tagsOf(`${url}/r/${room}`)).toHaveProperty("title");
  await statusOf("/r/ZZZZZZZZ/picture.png");
  expect(await tagsOf(`${url}/r/${room}`)).toEqual({});
  expect(await statusOf(`/r/${room}/picture.png`)).toBe(429);
  expect((await visitor(url).get(`/rooms/${room}`)).error.details.cause).toBe("wrong-codes");
});

test("the page is served while the store does not answer", async () => {
  const store = memoryStore();
  const { url } = await startLocalNode(store);
  let answer;
  const read = vi.spyOn(store.logs, "read");
  read.mockReturnValue(new Promise((resolve) => (answer = resolve)));
  expect(await htmlOf(`${url}/r/ZZZZZZZZ`)).toBe(await htmlOf(`${url}/`));
  expect(read).toHaveBeenCalled();
  answer([]);
});

test("only the embed may be framed, and it is not the app", async () => {
  const { url } = await startLocalNode();
  const { room } = await startHunt(url);
  const framingOf = async (path) => {
    const { headers } = await ask(url, path);
    const policy = /frame-ancestors ([^;]*)/.exec(headers["content-security-policy"]);
    return [policy?.[1], headers["x-frame-options"]];
  };
  expect(await framingOf(`/r/${room}/embed`)).toEqual([undefined, undefined]);
  const others = ["", "/watch", "/embed/..", "/watch?/embed", "/embed/x"].map(
    (end) => `/r/${room}${end}`,
  );
  for (const path of [...others, "/", "/watch", "/embed.html", "/t/ZZZZZZZZ/screen"]) {
    expect(await framingOf(path), path).toEqual(["'none'", "DENY"]);
  }
  expect(await htmlOf(`${url}/r/${room}/embed`)).toMatch(/data-app="\/assets\/embed-/);
});

test("the best game is in play, and has the higher ratings or more spectators", async () => {
  const { url, database } = await startService(`sqlite:${temporaryFolder()}/test.sqlite`);
  const [ada, bob] = [await signUp(url, "Ada"), await signUp(url, "Bob")];
  const [a, b, c, d] = await Promise.all([
    ada.connect(),
    bob.connect(),
    connectPeer(url),
    connectPeer(url),
  ]);
  for (const [index, listed] of [true, false].entries()) {
    await b.must("resign", { room: (await startDuel(a, b, { listed, rated: listed })).room });
    await historyOf(ada, index + 1);
  }
  // Not even its owner's unlisted game counts.
  expect(await ada.get("/players/ada/score/Bob")).toMatchObject({ games: 1, wins: 1, losses: 0 });
  expect(await ada.get("/players/Bob/score/Ada")).toMatchObject({ games: 1, wins: 0, losses: 1 });
  expect((await ada.get("/players/Bob/score/Nobody")).status).toBe(404);

  await database.updateTable("ratings").set({ rating: 1900, deviation: 60 }).execute();
  const strong = await startDuel(a, b, { listed: true });
  const watched = (await c.must("create", { listed: true })).view.room;
  await d.must("join", { room: watched });
  await a.must("watch", { room: watched });
  for (const peer of [c, d]) await peer.must("place", { room: watched, random: true });
  const plain = await startDuel(c, d, { listed: true });
  const placing = (await a.must("create", { listed: true })).view.room;
  await b.must("join", { room: placing });
  await c.must("create", { listed: true });
  await startDuel(c, d, { listed: true, watchable: false });
  await startDuel(a, b);
  const best = async () => (await ada.get("/best-games")).rooms.map(({ room }) => room);
  await expect.poll(best).toEqual([strong.room, watched, plain.room, placing]);
});
