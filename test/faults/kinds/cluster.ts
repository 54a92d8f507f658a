/** Faults of a Redis Cluster. */
import { expect } from "vitest";
import { pick } from "../../../shared/game/random.ts";
import { replay } from "../../../server/rooms/log/room-log.ts";
import { logKeyOf } from "../audit/logs.ts";
import { until } from "../rig/until.ts";

/** Redis puts off a failover that follows another closely, and silently drops it after 5 s. */
const FAILOVER_DROPPED_MS = 6000;

export async function moveSlots({ cluster, crowd, random }) {
  const masters = await cluster.masters();
  let metShot = false;
  for (let moves = 0; moves < 4; moves++) {
    const { game } = await until("a game is in play", () =>
      firingTables(crowd).at(-1 - (moves % 2)),
    );
    const key = logKeyOf(game.code);
    const source = await cluster.ownerOf(key);
    const target = pick(
      masters.filter((master) => master !== source),
      random,
    );
    const from = Date.now();
    await cluster.moveSlot(key, target);
    metShot ||= crowd.shotsDuring(from, Date.now()).some(({ fields }) => fields.room === game.code);
    expect(await target.send("EXISTS", key)).toBe(1);
  }
  await cluster.settled();
  return metShot;
}

export async function cutShardSubscribers({ cluster, crowd }) {
  const { master } = await busiestShard(cluster, crowd);
  await crowd.shotInFlight();
  return (await master.send("CLIENT", "KILL", "TYPE", "pubsub")) > 0;
}

export async function planFailover({ cluster, crowd }) {
  const { master, covers } = await busiestShard(cluster, crowd);
  const replica = await cluster.replicaOf(master);
  await crowd.shotInFlight();
  let from = 0;
  await until("the two change places", async () => {
    if (await isMaster(replica)) return !(await isMaster(master));
    if (Date.now() - from > FAILOVER_DROPPED_MS) {
      from = Date.now();
      await replica.send("CLUSTER", "FAILOVER");
    }
    return false;
  });
  const metShot = crowd.shotsDuring(from, Date.now()).some(({ fields }) => covers(fields.room));
  await cluster.settled();
  return metShot;
}

/** Holds replication back until the master alone knows of a game's end, and then kills it. */
export async function crashMaster({ cluster, crowd, crashes }) {
  const { master, covers } = await busiestShard(cluster, crowd);
  const replica = await cluster.replicaOf(master);
  // Players stay at an ended game, as people do, and so see what becomes of it.
  crowd.mayLeave = async ({ game }) => !covers(game.code);
  const from = Date.now();
  const replicated = firingTables(crowd).filter(({ game }) => covers(game.code));
  await holdBack(master, replica);

  const heldAt = Date.now();
  const candidates = replicated.filter((table) => !table.views().some(hasEnded));
  await until(
    "a game ends",
    () => candidates.length === 0 || candidates.some((t) => t.views().some(hasEnded)),
  );
  const lostReveal = candidates.some(({ game }) => {
    const isLateReveal = ({ event }) =>
      event?.reason && event.reason !== "aborted" && event.at > heldAt;
    return game.witnesses.some(({ heard }) => heard.some(isLateReveal));
  });
  await crowd.shotInFlight();
  const killedAt = Date.now();
  expect(await master.kill("SIGKILL")).toBe("SIGKILL");
  crashes.push({ from, to: Date.now(), covers, lostReveal });

  await replica.send("CONFIG", "SET", "cluster-replica-no-failover", "no");
  await until("the replica takes over", () => isMaster(replica));
  await replica.send("CONFIG", "SET", "cluster-replica-no-failover", "yes");
  await master.start();
  await cluster.settled();
  const struck = [...crowd.tables].filter(({ game }) => covers(game.code));
  crowd.mayLeave = async (table) => !struck.includes(table) || isAtEndOfLog(table, replica);
  await until(
    () =>
      `all clients adopt the log of ${struck.filter((t) => crowd.tables.has(t)).map((t) => t.game.code)}`,
    () => struck.every((table) => !crowd.tables.has(table)),
  );
  return (
    lostReveal && crowd.shotsDuring(killedAt, Date.now()).some(({ fields }) => covers(fields.room))
  );
}

/** Whatever was acknowledged before the call reaches the replica, and nothing after its return. */
async function holdBack(master, replica) {
  const offsetOf = async (server) => {
    return Number(/master_repl_offset:(\d+)/.exec(await server.send("INFO", "replication"))[1]);
  };
  const written = await offsetOf(master);
  await until("the replica catches up", async () => (await offsetOf(replica)) >= written);
  // Forgotten at the master's restart.
  await master.send("ACL", "SETUSER", "default", "-psync", "-sync");
  expect(await master.send("CLIENT", "KILL", "TYPE", "replica")).toBe(1);
}

async function isAtEndOfLog({ game, views, isGone }, master) {
  const ledger = replay(game.code, await master.send("LRANGE", logKeyOf(game.code), 0, -1));
  if (!ledger) return isGone();
  const { seq, reason } = ledger.state;
  return views().every((view) => view?.seq === seq && view.reason === reason);
}

/** The master with the most games under way, and the test of whether a room is on it. */
async function busiestShard(cluster, crowd) {
  const ranges = await cluster.send("CLUSTER", "SLOTS");
  const shards = (await cluster.masters()).map((master) => {
    const own = ranges.filter((range) => range[2][2] === master.id);
    const covers = (code) =>
      code !== null && own.some(([a, b]) => a <= slotOf(code) && slotOf(code) <= b);
    return { master, covers, games: firingTables(crowd).filter((t) => covers(t.game.code)).length };
  });
  return shards.reduce((a, b) => (b.games > a.games ? b : a));
}

/** CRC-16/XMODEM of the hash tag. Redis cannot be asked, since the answer is needed as it fails. */
function slotOf(code) {
  let crc = 0;
  for (const byte of Buffer.from(code)) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc % 16_384;
}

function firingTables(crowd) {
  return [...crowd.tables].filter((table) => table.views()[0]?.phase === "firing");
}

function hasEnded(view) {
  return view?.phase === "ended";
}

async function isMaster(server) {
  return (await server.send("ROLE"))[0] === "master";
}
