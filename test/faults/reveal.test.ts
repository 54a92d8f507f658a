import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { replay } from "../../server/rooms/log/room-log.ts";
import { startNode } from "../support/node-process.ts";
import { startRedis } from "../support/redis.ts";
import { logKeyOf } from "./audit/logs.ts";

test("a game whose ending a failover lost is aborted, even if both players have left", async () => {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const node = await startNode({ redis: redis.url });
  onTestFinished(node.stop);
  const clients = [0, 1].map(() => connect(node.url, { secret: newSecret() }));
  onTestFinished(() => clients.forEach((client) => client.close()));
  const host = await clients[0].create();
  const guest = await clients[1].join(host.code);
  for (const room of [host, guest]) await room.place({ random: true });
  await guest.resign();

  // Drop the last entry, as a failover does if the replica had not received it.
  const key = logKeyOf(host.code);
  await redis.send("RPOP", key);
  for (const room of [host, guest]) await room.leave();

  const reason = async () => replay(host.code, await redis.send("LRANGE", key, 0, -1)).state.reason;
  await expect.poll(reason, { interval: 200 }).toBe("aborted");
});
