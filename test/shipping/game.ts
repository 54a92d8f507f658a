/** A short game, played against whatever was shipped. */
import { expect, onTestFinished } from "vitest";
import * as sourceSdk from "../../client/sdk/index.ts";
import { patrolBoatAt } from "../support/peer.ts";

/** Plays up to the first hit. `finish` sinks the ship, and checks that everyone saw it. */
export async function beginGame(url, { sdk = sourceSdk, transports = undefined } = {}) {
  const clients = [sdk.newSecret(), sdk.newSecret(), undefined].map((secret) => {
    const client = sdk.connect(url, { secret, transports });
    onTestFinished(() => client.close());
    return client;
  });
  const hider = await clients[0].create({ rules: { preset: "hunt" } });
  const hunter = await clients[1].join(hider.code);
  const spectator = await clients[2].watch(hider.code);
  await hider.place({ ships: [patrolBoatAt(0, 0)] });
  await hunter.until((view) => view.turn === view.you);
  await hunter.fire({ row: 0, col: 0 });

  async function finish() {
    await hunter.fire({ row: 0, col: 1 });
    for (const room of [hider, hunter, spectator]) {
      const { winner, seats } = await room.until((view) => view.phase === "ended");
      expect([winner, seats[1].stats.fired]).toEqual([1, 2]);
    }
    for (const client of clients) client.close();
  }
  return { clients, finish };
}

export async function expectWebApp(url) {
  const page = await (await fetch(url)).text();
  // A star stands for the language.
  const assets = page.match(/\/assets\/[^" ]+/g).map((path) => path.replace("*", ".de"));
  expect(assets).toContainEqual(expect.stringMatching(/\.js$/));
  for (const path of assets) expect((await fetch(url + path)).status, path).toBe(200);
}
