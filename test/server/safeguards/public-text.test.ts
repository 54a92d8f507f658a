/** Where an obscene name or title may show, and a server without a lobby. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  historyOf,
  PASSWORD,
  signUp,
  sqliteFile,
  startDuel,
  startService,
  visitor,
} from "../../support/accounts.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { meet } from "../../support/moderation.ts";
import { connectPeer } from "../../support/peer.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { hostTournament } from "../../support/tournaments.ts";

const RUDE = "Fuck off";
const namesIn = ({ seats }) => seats.map((seat) => seat?.name);
const pageOf = async (url, path) => (await fetch(url + path)).text();

test("a guest's obscene name reaches no list, view, event, record or preview of a listed room", async () => {
  const { url } = await startLocalNode();
  const { room, host, guest } = await meet([url], ["Scunthorpe", RUDE]);
  const browser = visitor(url);
  expect((await browser.get("/rooms")).rooms.map(namesIn)).toEqual([["Scunthorpe", null]]);
  const shown = [await browser.get("/best-games"), await browser.get(`/rooms/${room}`)];
  await guest.must("resign", { room });
  shown.push(await host.must("record", { room }), host.received, await pageOf(url, `/r/${room}`));
  for (const each of shown) {
    expect(JSON.stringify(each)).toContain("Scunthorpe");
    expect(JSON.stringify(each)).not.toContain(RUDE);
  }
});

test("a private room is not censored, but its link's preview is", async () => {
  const { url } = await startLocalNode();
  const { room, host } = await meet([url], [RUDE, "Bo"], {});
  expect(namesIn((await host.must("join", { room })).view)).toEqual([RUDE, "Bo"]);
  expect(await pageOf(url, `/r/${room}`)).toContain("Player 1 against Bo");
});

test("an obscene title, entrant or account is refused, and a word that is added later hides those there are", async () => {
  const { url, start, database } = await startService(sqliteFile());
  const cup = await hostTournament(url, { title: "Tölpel cup", format: "swiss", listed: true }, [
    "Tölpel 2",
  ]);
  const refusals = [
    await cup.host.send("tournament:create", { title: RUDE, format: "race" }),
    await cup.send(cup.host, "join", { name: RUDE }),
    await visitor(url).post("/accounts", { name: RUDE, password: PASSWORD }),
  ];
  expect(refusals.map(({ error }) => error.details.cause)).toEqual(Array(3).fill("obscene"));
  const [rude, ada] = [await signUp(url, "Tölpel"), await signUp(url, "Ada")];
  const { room, seats } = await startDuel(await rude.connect(), await ada.connect(), {
    rated: true,
    listed: true,
  });
  await seats[0].must("resign", { room });
  await historyOf(ada, 1);
  await database.updateTable("ratings").set({ board: "people" }).execute();

  const blockedWords = join(temporaryFolder(), "words.txt");
  writeFileSync(blockedWords, "tolpel\n");
  const [before, after] = [url, (await start({ blockedWords })).url];
  for (const path of [
    ...[
      "/api/tournaments",
      `/api/tournaments/${cup.code}`,
      `/api/tournaments/${cup.code}/results.csv`,
    ],
    ...[
      `/t/${cup.code}`,
      "/api/leaderboards/classic",
      "/api/players/Ada",
      "/api/players/Ada/games",
    ],
    ...["/api/players/Tölpel", `/api/rooms/${room}/record`],
  ]) {
    expect(await pageOf(before, path), path).toContain("Tölpel");
    expect(await pageOf(after, path), path).not.toContain("Tölpel");
  }
});

test("with the lobby off there is no quick match and no public list, and a link still works", async () => {
  const { url, start, database } = await startService(sqliteFile());
  await meet([url]);
  await hostTournament(url, { format: "arena", listed: true });
  await signUp(url, "Ada");
  const { id: account } = await database.selectFrom("accounts").select("id").executeTakeFirst();
  const rating = { rating: 1600, deviation: 50, volatility: 0.06, games: 30, playedAt: Date.now() };
  await database
    .insertInto("ratings")
    .values({ account, preset: "classic", board: "people", ...rating })
    .execute();
  const school = (await start({ lobby: "off" })).url;

  const lists = {
    "/rooms": "rooms",
    "/best-games": "rooms",
    "/tournaments": "tournaments",
    "/leaderboards/classic": "players",
  };
  for (const [path, key] of Object.entries(lists)) {
    expect((await visitor(url).get(path))[key], path).toHaveLength(1);
    expect((await visitor(school).get(path))[key], path).toEqual([]);
  }
  expect((await visitor(school).get("/server")).lobby).toBe(false);
  const refused = await (await connectPeer(school)).send("queue", { preset: "classic" });
  expect(refused.error).toMatchObject({ code: "not-allowed", details: { cause: "lobby-off" } });
  const { room, guest } = await meet([school]);
  expect((await guest.must("join", { room })).view).toMatchObject({ listed: false, you: 1 });
});
