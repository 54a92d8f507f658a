/** The Lua scripts beside this file, as commands of a client. */
import { readFileSync } from "node:fs";
import type { Cluster, Redis, Result } from "ioredis";

export type Value = string | number;

declare module "ioredis" {
  interface RedisCommander<Context> {
    listing_(...keysAndArguments: Value[]): Result<[string, string][], Context>;
    ticket_(...keysAndArguments: Value[]): Result<string, Context>;
  }
}

/** The two ways to call a script that works on one room. */
export interface ScriptCalls<Reply> {
  once(keys: string[], args: Value[]): Promise<Reply>;
  many(runs: { keys: string[]; args: Value[] }[]): Promise<(Reply | Error)[]>;
}

type Command = (keysAndArguments: Value[]) => Promise<unknown>;

const KEYS_BY_SCRIPT = { append: 1, lease: 2, listing: 3, ticket: 2 };
const SHEBANG = "#!lua";

/** Each command's name ends in an underscore, to keep clear of Redis's own, such as APPEND. */
export function defineScripts(client: Redis | Cluster): void {
  for (const [name, numberOfKeys] of Object.entries(KEYS_BY_SCRIPT)) {
    client.defineCommand(`${name}_`, { lua: readScript(name), numberOfKeys });
  }
}

export function callsOf<Reply>(
  client: Redis | Cluster,
  name: "append" | "lease",
): ScriptCalls<Reply> {
  const body = readScript(name).slice(SHEBANG.length);
  const lua = `${SHEBANG}\nlocal function script(KEYS, ARGV)${body}end\n${readScript("batch")}`;
  client.defineCommand(`${name}Many_`, { lua });
  const commands = client as unknown as Record<`${typeof name}${"" | "Many"}_`, Command>;
  return {
    once: (keys, args) => commands[`${name}_`]([...keys, ...args]) as Promise<Reply>,
    many(runs) {
      const values: Value[] = [runs.length * KEYS_BY_SCRIPT[name]];
      for (const { keys } of runs) values.push(...keys);
      values.push(runs.length);
      for (const { args } of runs) values.push(...args);
      return commands[`${name}Many_`](values) as Promise<(Reply | Error)[]>;
    },
  };
}

function readScript(name: string): string {
  return readFileSync(new URL(`${name}.lua`, import.meta.url), "utf8");
}
