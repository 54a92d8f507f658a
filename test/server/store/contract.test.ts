import { describe } from "vitest";
import { memoryBackend, redisBackend } from "../../support/local-node.ts";
import { sqliteBackend } from "../../support/sqlite-store.ts";
import { storeContract } from "./contract.ts";

describe("the memory store", () => storeContract(memoryBackend));
describe("the SQLite store", () => storeContract(sqliteBackend));
describe("the Redis store", () => storeContract(redisBackend()));
