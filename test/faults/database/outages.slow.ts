/** What players see while the database is away, and what is left afterwards. */
import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { PASSWORD, visitor } from "../../support/accounts.ts";
import { deploy, PATIENCE } from "./deployment.ts";
import { POSTGRES_OUTAGES, SQLITE_OUTAGES } from "./outages.ts";
import { connectPlayer, newAccount, startGame } from "./players.ts";

/** Two time-outs of 5 s: one for a connection, and one for the statement. The rest is slack. */
const REFUSAL_MS = 15_000;
/** In these a token cannot be looked up. In the others, reading may go on. */
const UNREADABLE = ["killed", "frozen"];

async function timed(request) {
  const startedAt = performance.now();
  const { error } = await request;
  return { code: error?.code, ms: Math.round(performance.now() - startedAt) };
}

test.each([
  ["PostgreSQL", POSTGRES_OUTAGES],
  ["SQLite", SQLITE_OUTAGES],
])("games go on while %s is away, and none that ends is lost", async (engine, outages) => {
  const deployment = await deploy(engine, engine === "SQLite" ? 1 : 2);
  const urls = [deployment.nodes[0].url, deployment.nodes.at(-1).url];
  const accounts = [await newAccount(urls[0]), await newAccount(urls[1])];
  const games = [];

  for (const [name, begin] of Object.entries(outages)) {
    const [ending, lasting] = [await startGame(accounts), await startGame(accounts)];
    const { token } = await accounts[0].post("/tokens", { label: "never used" });
    const restore = await begin(deployment);

    const refusals = await Promise.all([
      timed(accounts[0].send("create", { rules: { preset: "classic" }, rated: true })),
      timed(visitor(urls[1]).post("/accounts", { name: "Latecomer", password: PASSWORD })),
      ...(UNREADABLE.includes(name) ? [timed(accounts[1].get("/leaderboards/classic"))] : []),
    ]);
    for (const { code, ms } of refusals) {
      expect(code, name).toBe("unavailable");
      expect(ms, name).toBeLessThan(REFUSAL_MS);
    }
    console.log(`${engine} ${name}: unavailable in ${refusals.map(({ ms }) => ms).join(", ")} ms`);

    // These all finish before the database is back.
    const guests = urls.map((url) => connectPlayer(url, { secret: randomUUID() }));
    await (await startGame(guests, { rated: false, shots: 6 })).resign();
    accounts[1].socket.io.engine.close();
    for (const game of [ending, lasting]) await game.fire(4);
    await ending.resign();
    for (const url of urls) expect((await fetch(`${url}/readyz`)).status).toBe(200);

    const newcomer = connectPlayer(urls[0], { token });
    if (UNREADABLE.includes(name)) {
      await new Promise((resolve) => newcomer.socket.io.once("reconnect_attempt", resolve));
      expect(newcomer.socket.connected, name).toBe(false);
    }
    await restore();
    await expect.poll(() => newcomer.socket.connected, PATIENCE).toBe(true);
    await lasting.fire(2);
    await lasting.resign(1);
    games.push(await ending.outcome(), await lasting.outcome());
    const history = async () => (await accounts[0].get(`/players/${accounts[0].name}/games`)).games;
    await expect.poll(history, PATIENCE).toHaveLength(games.length);
    await deployment.audit(games);
  }
});
