/** SQLite after another program has held the write lock for longer than a statement waits. */
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, test } from "vitest";
import { open } from "../../support/accounts.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const set = (database, name) =>
  database.insertInto("settings").values({ name, value: "" }).execute();
const setInTransaction = (database, name) =>
  database.transaction().execute((transaction) => set(transaction, name));

test.concurrent.for([
  ["write", set],
  ["transaction", setInTransaction],
])("after a %s has found the file locked, writes are committed", async ([, write], context) => {
  const path = join(temporaryFolder(context.onTestFinished), "test.sqlite");
  const [database, other] = [await open(`sqlite:${path}`), new Sqlite(path)];
  context.onTestFinished(() => (other.close(), database.destroy()));
  other.exec("begin immediate");
  await expect(write(database, "refused")).rejects.toThrow(/locked/);
  other.exec("rollback");

  const names = () => other.prepare("select name from battleship_settings").pluck().all();
  await set(database, "a");
  expect(names()).toEqual(["a"]);
  await setInTransaction(database, "b");
  expect(names()).toEqual(["a", "b"]);
});
