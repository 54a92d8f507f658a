/** Migrations, and what a query may be given. */
import { sql } from "kysely";
import { expect, test } from "vitest";
import { migrate, MIGRATIONS } from "../../../server/database/migrate.ts";
import { sharedSetting } from "../../../server/database/shared-settings.ts";
import { PASSWORD, startService, visitor } from "../../support/accounts.ts";
import { addressOf, connect, connectWithoutMigrating, loadFixture, rowsIn } from "./connect.ts";

const VERSIONS = MIGRATIONS.map((_, index) => index + 1);

async function versionsIn(database) {
  const rows = await database.selectFrom("migrations").selectAll().orderBy("version").execute();
  return rows.map(({ version }) => version);
}

async function columnsIn(database) {
  const tables = await database.withoutPlugins().introspection.getTables();
  return tables.flatMap(({ name, columns }) =>
    columns.map((column) => [name, column.name, column.dataType, column.isNullable].join(" ")),
  );
}

export function schemaSuite(newDatabase) {
  test("nodes that start together migrate once, and agree on a setting", async () => {
    const url = await newDatabase();
    const nodes = await Promise.all([1, 2, 3, 4].map(() => connect(url)));
    const values = nodes.map((node, index) => sharedSetting(node, "made", () => `by ${index}`));

    expect(new Set(await Promise.all(values)).size).toBe(1);
    expect(await versionsIn(nodes[0])).toEqual(VERSIONS);
  });

  test("a migration that fails leaves nothing, and a schema that is ahead is no error", async () => {
    const url = await newDatabase();
    const [later, { engine }] = [await connectWithoutMigrating(url), addressOf(url)];
    const added = "alter table battleship_settings add column later text";
    await migrate(later, engine);
    await expect(migrate(later, engine, [...MIGRATIONS, [added, "nonsense"]])).rejects.toThrow();
    await migrate(later, engine, [...MIGRATIONS, [added]]);

    const database = await connect(url);
    expect(await sharedSetting(database, "made", () => "now")).toBe("now");
    expect(await versionsIn(database)).toEqual([...VERSIONS, VERSIONS.length + 1]);
  });

  test("a boolean parameter is 0 or 1, and one that cannot be bound is an error", async () => {
    const database = await connect(await newDatabase());
    const select = (value) => sql`select cast(${value} as integer) as value`.execute(database);

    for (const value of [{}, undefined]) await expect(select(value)).rejects.toThrow(TypeError);
    expect((await select(true)).rows).toEqual([{ value: 1 }]);
    expect((await select(false)).rows).toEqual([{ value: 0 }]);
  });

  test.each(VERSIONS)("a database of version %i opens, with every row", async (version) => {
    const url = await newDatabase();
    const before = await loadFixture(url, version);
    expect(Object.keys(before).filter((table) => before[table].length === 0)).toEqual([]);
    const database = await connect(url);
    expect(await rowsIn(database)).toMatchObject(before);
    const fresh = await connect(await newDatabase());
    expect(await columnsIn(database)).toEqual(await columnsIn(fresh));

    const ada = visitor((await startService(url)).url);
    expect(await ada.post("/sessions", { name: "Ada", password: PASSWORD })).toMatchObject({
      code: "ok",
    });
    const { games } = await ada.get("/players/Ada/games");
    expect(games).toMatchObject([{ rated: true, reason: "resigned" }]);
    expect(await ada.get(`/rooms/${games[0].room}/record`)).toMatchObject({ status: 200 });
    expect((await ada.get("/players/Ada")).ratings.classic.rating).toBeCloseTo(1662.31, 1);
    if (version < 2) return;
    expect((await ada.get("/tournaments/CUP23456")).standings).toMatchObject([
      { rank: 1, name: "Ada", points: 1 },
      { rank: 2, name: "Brave Otter" },
    ]);
    if (version < 3) return;
    expect((await ada.get("/admin/reports")).reports).toMatchObject([
      { name: "Brave Otter", count: 1, evidence: { chat: [{ text: "Rude" }] } },
    ]);
  });
}
