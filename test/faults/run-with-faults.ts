/** Plays games through a seeded series of faults, and then audits them. */
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { seededRandom, shuffled } from "../../shared/game/random.ts";
import { audit } from "./audit/auditor.ts";
import { readLogs } from "./audit/logs.ts";
import { watchFromEveryNode } from "./audit/subscriptions.ts";
import {
  crashAwaitedMaster,
  crashMaster,
  cutShardSubscribers,
  moveSlots,
  planFailover,
} from "./inject/cluster.ts";
import { freezeNode, killNode, restartAllNodes } from "./inject/nodes.ts";
import * as redis from "./inject/redis.ts";
import { crashSentinelMaster, killSentinel, planSentinelFailover } from "./inject/sentinel.ts";
import { RoomPool } from "./clients/room-pool.ts";
import { deploy } from "./deployment/deploy.ts";
import { waitUntil } from "./wait-until.ts";

const LONG_OUTAGE_MS = 12_000;

const FAULTS = {
  "node killed": killNode,
  "node frozen": freezeNode,
  "rolling restart": restartAllNodes,
  "Redis killed": redis.killRedis,
  "Redis frozen": redis.freezeRedis,
  "Redis killed for long": (context) => redis.killRedis(context, LONG_OUTAGE_MS),
  "Redis frozen for long": (context) => redis.freezeRedis(context, LONG_OUTAGE_MS),
  "subscriber cut": (context) =>
    (context.cluster ? cutShardSubscribers : redis.cutSubscriber)(context),
  "reply lost": redis.loseReply,
  "scripts flushed": redis.flushScripts,
  "out of memory": redis.exhaustMemory,
  "slots moved": moveSlots,
  "planned failover": planFailover,
  "crash failover": crashMaster,
  "crash with the replica in step": (context) => crashAwaitedMaster(context, { isHeldBack: false }),
  "crash with the replica behind": (context) => crashAwaitedMaster(context, { isHeldBack: true }),
  "Sentinel killed": killSentinel,
  "planned failover by Sentinel": planSentinelFailover,
  "crash with both replicas in step": (context) => crashSentinelMaster(context, 0),
  "crash with one replica behind": (context) => crashSentinelMaster(context, 1),
  "crash with both replicas behind": (context) => crashSentinelMaster(context, 2),
};

/** A fault counts only if it interrupted a shot, so it is repeated up to this many times. */
const MAX_TRIES = 8;

/**
 * The seed fixes the faults, their order, the fleets and the shots, but not the machine's timing.
 */
export function chooseSeed() {
  const given = process.env.FAULT_SEED;
  if (given && !/^\d{1,9}$/.test(given)) throw new Error("FAULT_SEED must be 1 to 9 digits.");
  return given ? Number(given) : randomInt(1e9);
}

/**
 * `plan.faults` says how often each kind is injected, unless `plan.isEnough` ends the run sooner.
 * Throws on any finding of the auditor.
 */
export async function runWithFaults(plan) {
  const { mode, seed, minGames, onFault, isEnough = () => false } = plan;
  const deployment = await deploy(plan);
  const pool = new RoomPool(deployment.balancer.url, plan);
  const context = { ...deployment, pool, plan, crashes: [], outages: [] };
  const nodeErrors = () => deployment.nodes.flatMap((node) => node.errors());
  let findings = [];
  try {
    await pool.shotInFlight();
    const random = seededRandom(seed);
    const kinds = Object.entries(plan.faults).flatMap(([kind, times]) => Array(times).fill(kind));
    const faults = [];
    for (const kind of shuffled(kinds, random)) {
      if (isEnough()) break;
      const startedAt = Date.now();
      await inject(kind, { ...context, random: seededRandom(random(2 ** 32)) });
      faults.push(kind);
      onFault?.(kind, Date.now() - startedAt);
    }
    while (pool.games.length < minGames && !isEnough()) {
      const { length } = pool.games;
      await waitUntil("another game starts", () => pool.games.length > length);
    }
    await pool.finish();

    const { games } = pool;
    const { crashes, outages } = context;
    const logs = await readLogs(await deployment.masters());
    const audited = audit({ games, logs, crashes });
    findings = audited.findings.slice(0, 20);
    expect(findings).toEqual([]);
    expect(nodeErrors()).toEqual([]);
    for (const [index, { lostReveal }] of crashes.entries()) {
      if (lostReveal) expect(audited.losses[index].undoneReveals).toBeGreaterThan(0);
    }
    return { ...audited, games, logs, outages, faults };
  } catch (error) {
    const logs = await deployment
      .masters()
      .then(readLogs)
      .catch(() => new Map());
    const lines = [
      `On ${mode} Redis with --wait-replicas ${plan.waitReplicas ?? 0}, and FAULT_SEED=${seed}.`,
      ...nodeErrors(),
      ...pool.describeRooms(logs, findings),
    ];
    throw new Error(lines.join("\n"), { cause: error });
  } finally {
    pool.close();
    await deployment.stop();
  }
}

async function inject(kind, context) {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    if (await withinFiveMinutes(kind, injectAndRecover(FAULTS[kind], context))) return;
  }
  throw new Error(`"${kind}" never interrupted a shot.`);
}

async function injectAndRecover(fault, context) {
  const watchers = await watchFromEveryNode(context);
  try {
    const interruptedShot = await fault(context);
    await context.pool.resumed();
    await watchers.subscribedAgain();
    return interruptedShot;
  } finally {
    watchers.close();
  }
}

async function withinFiveMinutes(kind, fault) {
  const done = new AbortController();
  const timeout = sleep(300_000, null, { signal: done.signal }).then(() => {
    throw new Error(`"${kind}" did not end.`);
  });
  return Promise.race([fault, timeout]).finally(() => done.abort());
}
