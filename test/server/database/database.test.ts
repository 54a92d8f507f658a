/** The suites that run on both engines, in one file so that they share one PostgreSQL. */
import { describe } from "vitest";
import { onEachEngine } from "../../support/accounts.ts";
import { backupSuite } from "./backup.ts";
import { jobsSuite } from "./jobs.ts";
import { schemaSuite } from "./schema.ts";

onEachEngine((newDatabase) => {
  describe("the schema", () => schemaSuite(newDatabase));
  describe("jobs", () => jobsSuite(newDatabase));
  describe("a backup", () => backupSuite(newDatabase));
});
