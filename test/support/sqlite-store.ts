/** The SQLite store, inside the test's own process. */
import { join } from "node:path";
import { MemoryData } from "../../server/store/memory.ts";
import { openSqliteStore } from "../../server/store/sqlite/store.ts";
import { open } from "./accounts.ts";
import { temporaryFolder } from "./temporary-folder.ts";

/** Each store has its own connection to one file, as `database`. */
export const sqliteBackend = {
  fresh() {
    const [data, url] = [new MemoryData(), `sqlite:${join(temporaryFolder(), "rooms.sqlite")}`];
    return async () => {
      const database = await open(url);
      const store = await openSqliteStore(database, data);
      return { ...store, database, close: () => store.close().then(() => database.destroy()) };
    };
  },
};
