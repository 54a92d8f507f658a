/** Warns when this node's clock differs from Redis's, which all nodes share. */
import type { Cluster, Redis } from "ioredis";
import type { Logger } from "pino";
import { Clock } from "../../ops/clock.ts";

const CHECK_EVERY_MS = 60_000;
const MAX_SKEW_MS = 1000;

/** Returns the function that stops it. */
export function watchSkew(redis: Redis | Cluster, logger: Logger): () => void {
  const clock = new Clock();
  let hasWarned = false;

  async function check(): Promise<void> {
    const sentAt = clock.now();
    const [seconds, microseconds] = await redis.time();
    const redisAt = Number(seconds) * 1000 + Number(microseconds) / 1000;
    // Redis read its clock at some time during the call.
    const [aheadMs, behindMs] = [sentAt - redisAt, redisAt - clock.now()];
    const skewMs = Math.max(aheadMs, behindMs);
    if (skewMs > MAX_SKEW_MS && !hasWarned) {
      const how = `${Math.round(skewMs / 1000)} s ${aheadMs > 0 ? "ahead of" : "behind"}`;
      logger.warn(
        `This node's clock is ${how} Redis's. Nodes that disagree time turns wrongly: synchronise the clocks, and restart a node whose clock was set back.`,
      );
    }
    hasWarned = skewMs > MAX_SKEW_MS;
  }

  // An outage is reported by the calls that matter.
  const run = (): void => void check().catch(() => undefined);
  const timer = setInterval(run, CHECK_EVERY_MS);
  run();
  return () => clearInterval(timer);
}
