/**
 * Each fixture is a log as a release stored it, with its players' secrets, the views that they
 * had, and the last command that was acknowledged. Add fixtures; never change or remove one.
 */
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { verifyGame } from "../../../shared/room/proof.ts";
import { redisBackend, startLocalNode } from "../../support/local-node.ts";
import { connectPeer } from "../../support/peer.ts";

const FOLDER = new URL("../../fixtures/logs/", import.meta.url);
const backend = redisBackend();

test.each(readdirSync(FOLDER))("the stored log %s opens whole", async (name) => {
  const { key, log, players, last } = JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"));
  await backend.redis.send("RPUSH", key, ...log);
  const { url } = await startLocalNode(await backend.fresh("battleship")());

  for (const { secret, view: stored } of players) {
    const peer = await connectPeer(url, { secret });
    const { view } = await peer.must("join", { room: stored.room });
    expect(view).toMatchObject(stored);
    expect(verifyGame(view).status).not.toBe("unfair");
    if (secret === last.secret)
      expect(await peer.send(last.command, last.fields)).toEqual(last.reply);
  }
  expect(await backend.redis.send("LRANGE", key, 0, -1)).toEqual(log);
});
