/** The Lua scripts beside this file, as commands of a client. */
import { readFileSync } from "node:fs";
import type { Cluster, Redis, Result } from "ioredis";
import { PUB_SUB, type PubSub } from "./pub-sub.ts";

export type Value = string | number;

declare module "ioredis" {
  interface RedisCommander<Context> {
    append_(keyCount: number, keysAndArguments: Value[]): Result<(number | Error)[], Context>;
    lease_(keyCount: number, keysAndArguments: Value[]): Result<(string[] | Error)[], Context>;
    tail_(keyCount: number, keys: Value[]): Result<(string | Error)[], Context>;
    listing_(...keysAndArguments: Value[]): Result<[string, string][], Context>;
    ticket_(...keysAndArguments: Value[]): Result<string, Context>;
  }
}

/** The first three serve any number of rooms, so each call says how many keys it has. */
const KEYS_BY_SCRIPT = {
  append: undefined,
  lease: undefined,
  tail: undefined,
  listing: 3,
  ticket: 4,
};

/** Each command's name ends in an underscore, to keep clear of Redis's own, such as APPEND. */
export function defineScripts(client: Redis | Cluster, pubSub: PubSub = PUB_SUB.sharded): void {
  const names = `local PUBLISH, NUMSUB = "${pubSub.publish}", "${pubSub.count}"`;
  for (const [name, numberOfKeys] of Object.entries(KEYS_BY_SCRIPT)) {
    const lua = readFileSync(new URL(`${name}.lua`, import.meta.url), "utf8");
    // The first line has to stay the first.
    client.defineCommand(`${name}_`, { lua: lua.replace("\n", `\n${names}\n`), numberOfKeys });
  }
}
