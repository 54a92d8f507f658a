import { join } from "node:path";
import { expect, test } from "vitest";
import { startService } from "../../support/accounts.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { auditTournament } from "./auditor.ts";
import { enterTournament, readTournament } from "./entrants.ts";

test("the auditor passes a true tournament, and catches a doubled and a wrong result", async () => {
  const { url, database } = await startService(`sqlite:${join(temporaryFolder(), "cup.sqlite")}`);
  const { hosted, rooms, played } = await enterTournament(url, { format: "knockout", entrants: 2 });
  await hosted.start();
  await played;
  const { view, records } = await readTournament(url, hosted.code, rooms);
  expect(auditTournament(view, records)).toEqual([]);

  const [{ room, names, winner }] = view.games;
  const stored = await database.selectFrom("pairings").selectAll().executeTakeFirstOrThrow();
  /** Damages the stored rows, and audits what the server makes of them. */
  async function auditWith(revision, pairings) {
    await database.deleteFrom("pairings").execute();
    const rows = pairings.map((pairing) => ({ ...stored, ...pairing, revision }));
    await database.insertInto("pairings").values(rows).execute();
    await database.updateTable("tournaments").set({ revision }).execute();
    return auditTournament((await readTournament(url, hosted.code, [])).view, records);
  }
  expect(await auditWith(1000, [{ winner: 1 - winner }])).toEqual(
    expect.arrayContaining([
      `${room} has the wrong result.`,
      `${names[winner]} has the points 0, not 1.`,
    ]),
  );
  expect(await auditWith(1001, [{}, { number: 2, slot: 1 }])).toEqual([
    `${room} is listed twice.`,
    `${names[winner]} has the points 2, not 1.`,
    `${names[winner]} has the wins 2, not 1.`,
  ]);
  expect(auditTournament(view, [...records, { ...records[0], room: "AGAIN" }])).toEqual(
    expect.arrayContaining([
      "AGAIN was opened, but is not in the tournament.",
      expect.stringContaining("was paired twice"),
    ]),
  );
});
