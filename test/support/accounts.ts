/** Nodes that share a database of either engine, and people who use their routes. */
import { join } from "node:path";
import { pino } from "pino";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { databaseAddressOf, openDatabase } from "../../server/database/open.ts";
import { MemoryData, memoryStore } from "../../server/store/memory.ts";
import { startLocalNode } from "./local-node.ts";
import { connectPeer } from "./peer.ts";
import { startPostgres } from "./postgres.ts";
import { temporaryFolder } from "./temporary-folder.ts";

export const PASSWORD = "correct horse battery";

export const open = (url) =>
  openDatabase(databaseAddressOf({ database: url }), pino({ level: "silent" }));

export const sqliteFile = () => `sqlite:${join(temporaryFolder(), "test.sqlite")}`;

/** Runs a suite once on each engine. `newDatabase()` gives the URL of an empty database. */
export function onEachEngine(suite) {
  describe("on SQLite", () => {
    suite(async () => sqliteFile());
  });
  describe("on PostgreSQL", () => {
    let postgres;
    beforeAll(async () => void (postgres = await startPostgres()));
    afterAll(() => postgres?.stop());
    suite(() => postgres.createDatabase());
  });
}

/** `database` is the test's own connection, and `data` the rooms that the nodes share. */
export async function startService(databaseUrl, { nodes: count = 1, ...options } = {}) {
  const [url, data] = [await databaseUrl, new MemoryData()];
  const start = async (more = {}) =>
    startLocalNode(memoryStore(data), { ...options, database: await open(url), ...more });
  const nodes = await Promise.all(Array.from({ length: count }, () => start()));
  const database = await open(url);
  onTestFinished(() => database.destroy());
  return { nodes, url: nodes[0].url, urls: nodes.map((node) => node.url), start, database, data };
}

/** Keeps cookies as a browser does. A reply is its body, with `status`, `headers` and `code`. */
export function visitor(url, usualHeaders = {}) {
  const cookies = new Map();
  const cookie = () => [...cookies].map((pair) => pair.join("=")).join("; ");
  async function request(method, path, body, { at = url, ...headers } = {}) {
    const response = await fetch(`${at}/api${path}`, {
      method,
      headers: {
        "content-type": "application/json",
        cookie: cookie(),
        ...usualHeaders,
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^(\w+)=([^;]*)/.exec(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    const reply = await response.json();
    const { status } = response;
    return { ...reply, status, headers: response.headers, code: reply.error?.code ?? "ok" };
  }
  return {
    cookie,
    request,
    get: (path, headers) => request("GET", path, undefined, headers),
    post: (...args) => request("POST", ...args),
    put: (...args) => request("PUT", ...args),
    delete: (...args) => request("DELETE", ...args),
    /** A socket that is signed in by the cookie. */
    connect: (at = url, headers = {}) =>
      connectPeer(at, { secret: null, extraHeaders: { cookie: cookie(), ...headers } }),
  };
}

// Not random, since random letters and digits can spell a word that the server refuses.
let nextNumber = 1_000_000;

export async function signUp(url, name = `P-${nextNumber++}`, more = {}) {
  const person = visitor(url);
  const made = await person.post("/accounts", { name, password: PASSWORD, ...more });
  expect(made).toMatchObject({ status: 201 });
  return { ...person, name, recoveryCode: made.recoveryCode };
}

/** The classic fleet, in the first five rows. */
export const FLEET = [5, 4, 3, 3, 2].map((length, row) => ({
  row,
  col: 0,
  direction: "E",
  length,
}));

/** A classic duel in which firing has begun. `seats` has the two sockets by seat. */
export async function startDuel(host, guest, options = {}) {
  const { view } = await host.must("create", { rules: { preset: "classic" }, ...options });
  const { room } = view;
  await guest.must("join", { room });
  for (const peer of [host, guest]) await peer.must("place", { room, ships: FLEET });
  return { room, seats: view.you === 0 ? [host, guest] : [guest, host] };
}

/** Gives the player's whole history, once it has that many games. */
export async function historyOf(person, count) {
  const read = async () => (await person.get(`/players/${person.name}/games?limit=100`)).games;
  await expect.poll(read, { interval: 100 }).toHaveLength(count);
  return read();
}
