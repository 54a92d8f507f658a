/** Faults of a Redis Cluster. */
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { pick } from "../../../shared/game/random.ts";
import { replay } from "../../../server/rooms/log/room-log.ts";
import { logKeyOf } from "../audit/logs.ts";
import { waitUntil } from "../wait-until.ts";
import { isUnavailable } from "./outage.ts";

/** Redis delays a failover that comes soon after another, and silently drops it after 5 s. */
const FAILOVER_DROPPED_MS = 6000;
const MAX_HELD_BACK_MS = 1500;

export async function moveSlots({ cluster, pool, random }) {
  const masters = await cluster.masters();
  let interruptedShot = false;
  for (let moves = 0; moves < 4; moves++) {
    const { game } = await waitUntil("a game is in play", () =>
      firingRooms(pool).at(-1 - (moves % 2)),
    );
    const key = logKeyOf(game.code);
    const source = await cluster.ownerOf(key);
    const target = pick(
      masters.filter((master) => master !== source),
      random,
    );
    const from = Date.now();
    await cluster.moveSlot(key, target);
    interruptedShot ||= pool
      .shotsDuring(from, Date.now())
      .some(({ fields }) => fields.room === game.code);
    expect(await target.send("EXISTS", key)).toBe(1);
  }
  await cluster.settled();
  return interruptedShot;
}

export async function cutShardSubscribers({ cluster, pool }) {
  const { master } = await busiestShard(cluster, pool);
  await pool.shotInFlight();
  return (await master.send("CLIENT", "KILL", "TYPE", "pubsub")) > 0;
}

export async function planFailover({ cluster, pool }) {
  const { master, covers } = await busiestShard(cluster, pool);
  const replica = await cluster.replicaOf(master);
  await pool.shotInFlight();
  let from = 0;
  await waitUntil("the master and its replica swap roles", async () => {
    if (await isMaster(replica)) return !(await isMaster(master));
    if (Date.now() - from > FAILOVER_DROPPED_MS) {
      from = Date.now();
      await replica.send("CLUSTER", "FAILOVER");
    }
    return false;
  });
  const interruptedShot = pool
    .shotsDuring(from, Date.now())
    .some(({ fields }) => covers(fields.room));
  await cluster.settled();
  return interruptedShot;
}

/** Stops replication until a game has ended on the master alone, and then kills the master. */
export async function crashMaster({ cluster, pool, crashes }) {
  const { master, covers } = await busiestShard(cluster, pool);
  const replica = await cluster.replicaOf(master);
  // Players stay at an ended game, as people do, so they see the failover undo its ending.
  pool.mayLeave = async ({ game }) => !covers(game.code);
  const from = Date.now();
  const replicated = firingRooms(pool).filter(({ game }) => covers(game.code));
  await stopReplication(master, replica);

  const stoppedAt = Date.now();
  const candidates = replicated.filter((room) => !room.views().some(hasEnded));
  await waitUntil(
    "a game ends",
    () => candidates.length === 0 || candidates.some((room) => room.views().some(hasEnded)),
    () => candidates.map((room) => room.views()[0].seq).join(),
  );
  const lostReveal = candidates.some(({ game }) => {
    const isLateReveal = ({ event }) =>
      event?.reason && event.reason !== "aborted" && event.at > stoppedAt;
    return game.recordings.some(({ received }) => received.some(isLateReveal));
  });
  await pool.shotInFlight();
  const killedAt = Date.now();
  expect(await master.kill("SIGKILL")).toBe("SIGKILL");
  crashes.push({ from, to: Date.now(), covers, lostReveal });

  await failOver(cluster, master, replica);
  const affected = [...pool.rooms].filter(({ game }) => covers(game.code));
  pool.mayLeave = async (room) => !affected.includes(room) || isAtEndOfLog(room, replica);
  await pool.left("all clients adopt the log", affected);
  return (
    lostReveal && pool.shotsDuring(killedAt, Date.now()).some(({ fields }) => covers(fields.room))
  );
}

/** For nodes that wait for a replica. The auditor is not told of the crash, so it allows no loss. */
export async function crashAwaitedMaster({ cluster, pool, random }, { isHeldBack }) {
  const { master, covers } = await busiestShard(cluster, pool);
  const replica = await cluster.replicaOf(master);
  const refusedSince = (from) =>
    pool
      .shotsDuring(from, Date.now())
      .some((shot) => covers(shot.fields.room) && isUnavailable(shot));
  const from = Date.now();
  if (isHeldBack) {
    await stopReplication(master, replica);
    // Sometimes the master dies during a node's `WAIT`, and sometimes after it has timed out.
    await sleep(100 + random(MAX_HELD_BACK_MS));
  } else {
    await pool.shotInFlight();
  }
  expect(await master.kill("SIGKILL")).toBe("SIGKILL");
  await failOver(cluster, master, replica);
  return refusedSince(from);
}

/** Lets the replica replace its dead master, which then returns as a replica. */
async function failOver(cluster, master, replica) {
  await replica.send("CONFIG", "SET", "cluster-replica-no-failover", "no");
  await waitUntil("the replica takes over", () => isMaster(replica));
  await replica.send("CONFIG", "SET", "cluster-replica-no-failover", "yes");
  await master.start();
  await cluster.settled();
}

/** The replica gets all that was acknowledged before this call, and nothing after it returns. */
async function stopReplication(master, replica) {
  const offsetOf = async (server) => {
    return Number(/master_repl_offset:(\d+)/.exec(await server.send("INFO", "replication"))[1]);
  };
  const written = await offsetOf(master);
  await waitUntil("the replica catches up", async () => (await offsetOf(replica)) >= written);
  // Keeps the replica from reconnecting. The master's restart resets this.
  await master.send("ACL", "SETUSER", "default", "-psync", "-sync");
  expect(await master.send("CLIENT", "KILL", "TYPE", "replica")).toBe(1);
}

async function isAtEndOfLog({ game, remainingViews, isGone }, master) {
  const replayed = replay(game.code, await master.send("LRANGE", logKeyOf(game.code), 0, -1));
  if (!replayed) return isGone();
  const { seq, reason } = replayed.state;
  return remainingViews().every((view) => view?.seq === seq && view.reason === reason);
}

/** The master with the most games under way, and `covers(code)`, which says if a room is on it. */
async function busiestShard(cluster, pool) {
  const ranges = await cluster.send("CLUSTER", "SLOTS");
  const shards = (await cluster.masters()).map((master) => {
    const own = ranges.filter((range) => range[2][2] === master.id);
    const covers = (code) =>
      code !== null && own.some(([a, b]) => a <= slotOf(code) && slotOf(code) <= b);
    return {
      master,
      covers,
      games: firingRooms(pool).filter((room) => covers(room.game.code)).length,
    };
  });
  return shards.reduce((a, b) => (b.games > a.games ? b : a));
}

/** CRC-16/XMODEM of the hash tag. Computed here, because it is needed while Redis is down. */
function slotOf(code) {
  let crc = 0;
  for (const byte of Buffer.from(code)) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc % 16_384;
}

function firingRooms(pool) {
  return [...pool.rooms].filter((room) => room.views()[0]?.phase === "firing");
}

function hasEnded(view) {
  return view?.phase === "ended";
}

async function isMaster(server) {
  return (await server.send("ROLE"))[0] === "master";
}
