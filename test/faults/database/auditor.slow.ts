/** The auditor finds what it is there to find, in a real archive that is spoilt afterwards. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { storeGame } from "../../../server/archive/store-game.ts";
import { WorkQueue } from "../../../server/limits/work-queue.ts";
import { replayEntries } from "../../../server/rooms/background.ts";
import { startService } from "../../support/accounts.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { auditArchive, readArchive } from "./auditor.ts";
import { PATIENCE } from "./deployment.ts";
import { newAccount, startGame } from "./players.ts";

test("the auditor catches a doubled game, a missing one, and wrong totals and ratings", async () => {
  const { url, database, data } = await startService(
    `sqlite:${join(temporaryFolder(), "a.sqlite")}`,
  );
  const players = [await newAccount(url), await newAccount(url)];
  const views = [];
  for (const listed of [true, false, true]) {
    const game = await startGame(players, { listed, shots: 3 });
    await game.resign();
    views.push(await game.outcome());
  }
  const problems = async (spoil = () => undefined) => {
    const archive = await readArchive(database);
    spoil(archive);
    return auditArchive(views, archive).join("\n");
  };
  await expect.poll(problems, PATIENCE).toBe("");

  expect(await problems(({ games }) => games.pop())).toMatch(/archived 0 times/);
  expect(await problems(({ games }) => (games[0].winner ^= 1))).toMatch(/'s end/);
  expect(await problems(({ results }) => results[0].hits++)).toMatch(/results of/);
  expect(await problems(({ scores }) => scores.pop())).toMatch(/score of/);
  expect(await problems(({ ratings }) => (ratings[0].rating += 0.001))).toMatch(/rating of/);
  expect(await problems(({ gameSeats }) => gameSeats[0].ratingAfter++)).toMatch(/rating change/);
  expect(auditArchive(views.slice(1), await readArchive(database)).join()).toMatch(/not played/);

  // The server's own transaction counts a game again, once its first row is gone.
  const { room } = views[0];
  const entries = [...data.logs.get(room)];
  const state = await replayEntries({ context: { work: new WorkQueue() } }, room, entries);
  await database.deleteFrom("games").where("room", "=", room).execute();
  await storeGame(database, state, entries);
  const doubled = await problems();
  for (const wrong of [/results of/, /score of/, /habits of/, /rating of/]) {
    expect(doubled).toMatch(wrong);
  }
  expect(await problems(({ games }) => games.push({ ...games[0], id: "again" }))).toMatch(
    /archived 2 times/,
  );
});
