/** Faults of a Redis, and of the connections to it. */
import { expect } from "vitest";
import { pick } from "../../../shared/game/random.ts";
import { waitUntil } from "../wait-until.ts";
import { isUnavailable, runOutage } from "./outage.ts";

export function killRedis(context, durationMs = 300 + context.random(700)) {
  const { redis } = context;
  const begin = async () => expect(await redis.kill("SIGKILL")).toBe("SIGKILL");
  return runOutage(context, { kind: "killed", durationMs, begin, end: redis.start });
}

export function freezeRedis(context, durationMs = 300 + context.random(2000)) {
  const [begin, end] = ["SIGSTOP", "SIGCONT"].map((signal) => () => context.redis.kill(signal));
  return runOutage(context, { kind: "frozen", durationMs, begin, end });
}

export async function cutSubscriber({ redisProxy }) {
  const others = redisProxy.commandConnections();
  await redisProxy.cutSubscribers();
  return others.every((connection) => redisProxy.commandConnections().includes(connection));
}

/** An append that met a conflict stored nothing, and does not count. */
export async function loseReply({ redisProxy, redis }) {
  const { log, entry } = await redisProxy.loseNextReply();
  return (await redis.send("LPOS", log, entry)) !== null;
}

export async function flushScripts({ masters, pool, random }) {
  const master = pick(await masters(), random);
  const before = await errorCount(master, "NOSCRIPT");
  await pool.shotInFlight();
  await master.send("SCRIPT", "FLUSH");
  return waitUntil(
    "Redis answers NOSCRIPT",
    async () => (await errorCount(master, "NOSCRIPT")) > before,
  );
}

export async function exhaustMemory({ redis, pool, random }) {
  const [before, wanted] = [await errorCount(redis, "OOM"), 5 + random(20)];
  await pool.shotInFlight();
  const from = Date.now();
  await redis.send("CONFIG", "SET", "maxmemory", 1);
  const refused = () => pool.shotsDuring(from, Date.now()).filter(isUnavailable);
  await waitUntil("shots are refused", () => refused().length >= wanted);
  await redis.send("CONFIG", "SET", "maxmemory", 0);
  return (await errorCount(redis, "OOM")) > before;
}

async function errorCount(server, error) {
  const counts = await server.send("INFO", "errorstats");
  return Number(new RegExp(`errorstat_${error}:count=(\\d+)`).exec(counts)?.[1] ?? 0);
}
