/** Claims between real nodes on a real Redis. absence.unit.test.ts has the exact times. */
import { expect, test } from "vitest";
import { redisBackend, startLocalNodes } from "../../support/local-node.ts";
import { connectPeer, startHunt } from "../../support/peer.ts";

const backend = redisBackend();

test("a player on one node claims from an opponent who left another, once", async () => {
  const { urls } = await startLocalNodes(backend, 2, { claimSeconds: 1 });
  const { room, hider, hunter, spectator } = await startHunt(urls, { rules: { turnSeconds: 600 } });
  await hider.next("presence", ({ online }) => online[1]);
  expect(await hider.codeOf("claim", { room })).toBe("not-allowed");

  hunter.socket.disconnect();
  await hider.next("presence", ({ claimAt }) => claimAt[0] !== null);
  await expect.poll(() => hider.codeOf("claim", { room, id: "c" })).toBe("ok");

  const ending = { winner: 0, reason: "abandoned" };
  expect(await spectator.next("ended")).toMatchObject(ending);
  expect(await hider.codeOf("claim", { room, id: "c" })).toBe("ok");
  const returned = await connectPeer(urls[1], { secret: hunter.secret });
  expect((await returned.must("join", { room })).view).toMatchObject(ending);
});

test("the time before a node started does not count as absence", async () => {
  const { urls, nodes, start } = await startLocalNodes(backend, 1, { claimSeconds: 600 });
  const { room, hider } = await startHunt(urls);
  await nodes[0].close();
  const restartedAt = Date.now();
  const peer = await connectPeer((await start()).url, { secret: hider.secret });
  await peer.must("join", { room });

  const { claimAt } = await peer.next("presence", (presence) => presence.claimAt[0] !== null);
  expect(claimAt[0]).toBeGreaterThanOrEqual(restartedAt + 600_000);
});
