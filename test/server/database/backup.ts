/** Backup and restore, on one engine and from it to the other. */
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { backUp, restore } from "../../../server/database/backup.ts";
import { MIGRATIONS } from "../../../server/database/migrate.ts";
import { DATABASE_ID, sharedSetting } from "../../../server/database/shared-settings.ts";
import { memoryStore } from "../../../server/store/memory.ts";
import { historyOf, signUp, startDuel, startService } from "../../support/accounts.ts";
import { startLocalNode } from "../../support/local-node.ts";
import { runCommand } from "../../support/node-process.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { addressOf, connect, loadFixture, rowsIn } from "./connect.ts";

const newFile = () => join(temporaryFolder(), "backup.sqlite");

async function run(command, file, DATABASE_URL) {
  const child = runCommand([command, file], { DATABASE_URL });
  return [await child.exited, child.output()];
}

export function backupSuite(newDatabase) {
  test("that is made while games run brings back accounts, history, ratings and keys", async () => {
    const [original, file] = [await newDatabase(), newFile()];
    const { url, data, nodes } = await startService(original);
    const [ada, bob] = await Promise.all([signUp(url, "Ada"), signUp(url, "Bob")]);
    const [a, b] = [await ada.connect(), await bob.connect()];
    await b.must("resign", { room: await firedOnce(a, b) });
    await historyOf(ada, 1);
    const running = await firedOnce(a, b);
    const lasting = async (at) => [
      (await ada.get("/players/Ada/games", { at })).games,
      (await ada.get("/players/Bob", { at })).ratings,
      (await ada.get("/push", { at })).publicKey,
    ];
    const before = await lasting(url);
    expect(before).toMatchObject([
      [{ rated: true }],
      { classic: { games: 1 } },
      expect.any(String),
    ]);

    const contents = expect.stringContaining("(accounts: 2, archived games: 1)");
    expect(await run("backup", file, original)).toEqual([0, contents]);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readdirSync(dirname(file))).toEqual(["backup.sqlite"]);
    await nodes[0].close();

    const [restored, bytes] = [await newDatabase(), readFileSync(file)];
    expect(await run("restore", file, restored)).toEqual([0, contents]);
    expect(readFileSync(file).equals(bytes)).toBe(true);
    const { url: at } = await startLocalNode(memoryStore(data), {
      database: await connect(restored),
    });
    expect(await lasting(at)).toEqual(before);
    // The room stayed in the store, and the sign-ins are those of before.
    const returned = await bob.connect(at);
    for (const command of ["join", "resign"]) await returned.must(command, { room: running });
    await expect.poll(async () => (await lasting(at))[1].classic.games).toBe(2);
  });

  test("of SQLite restores here with every row, and comes back the same but for its id", async () => {
    const [first, second, url] = [newFile(), newFile(), await newDatabase()];
    await loadFixture(`sqlite:${first}`, MIGRATIONS.length);
    const source = await connect(`sqlite:${first}`);
    const many = Array.from({ length: 450 }, (_, i) => ({ name: `many${i}`, value: "☃ '🚢" }));
    await source.insertInto("settings").values(many).execute();
    await source.deleteFrom("settings").where("name", "=", DATABASE_ID).execute();

    await restore(first, addressOf(url));
    await sharedSetting(await connect(url), DATABASE_ID, () => "the original's");
    await backUp(addressOf(url), second);
    expect(await rowsIn(await connect(`sqlite:${second}`))).toEqual(await rowsIn(source));
  });

  test("replaces nothing, and is not made of nothing or read from a wrong file", async () => {
    const [used, empty, file, other] = [
      await newDatabase(),
      addressOf(await newDatabase()),
      newFile(),
      newFile(),
    ];
    await connect(used);
    await backUp(addressOf(used), file);

    await expect(backUp(addressOf(used), file)).rejects.toThrow("is never overwritten");
    await expect(restore(file, addressOf(used))).rejects.toThrow(/never overwritten|not empty/);
    await expect(backUp(addressOf(used), `${other}/x`)).rejects.toThrow(/^Cannot back up.*ENOENT/);
    await expect(backUp(empty, other)).rejects.toThrow(/no such file|No server has kept/);
    await expect(restore(other, empty)).rejects.toThrow("There is no such file.");
    expect(existsSync(other)).toBe(false);
    for (const bytes of ["", "some text ".repeat(99), readFileSync(file).subarray(0, 50_000)]) {
      writeFileSync(other, bytes);
      await expect(restore(other, empty)).rejects.toThrow(/not a (backup|database)|malformed/);
    }
    expect(await restore(file, empty)).toEqual({ accounts: 0, games: 0, rooms: 0 });
  });
}

async function firedOnce(host, guest) {
  const { room, seats } = await startDuel(host, guest, { rated: true });
  for (const seat of seats) await seat.must("fire", { room, cells: [{ row: 9, col: 9 }] });
  return room;
}
