/** Faults of a master with two replicas under Sentinel. The nodes wait for one replica, so none may lose a shot. */
import { expect } from "vitest";
import { pick } from "../../../shared/game/random.ts";
import { holdBack } from "../../support/replicas.ts";
import { shortenPeriods } from "../deployment/sentinel.ts";
import { waitUntil } from "../wait-until.ts";
import { isUnavailable } from "./outage.ts";

/** `heldBack` replicas get nothing for a while before the master dies. */
export async function crashSentinelMaster({ sentinel, pool }, heldBack) {
  const [master, ...replicas] = await sentinel.settled();
  const from = Date.now();
  const releases = await Promise.all(
    replicas.slice(0, heldBack).map((replica) => holdBack(replica)),
  );
  const isEnough = (shots) =>
    heldBack === replicas.length ? shots.some(isUnavailable) : shots.length > 20;
  await waitUntil("the master takes shots", () => isEnough(pool.shotsDuring(from, Date.now())));
  const killedAt = Date.now();
  expect(await master.kill("SIGKILL")).toBe("SIGKILL");
  await Promise.all(releases.map((release) => release()));

  await waitUntil("a replica takes over", async () => (await sentinel.master()) !== master);
  await master.start();
  await sentinel.settled();
  return pool.shotsDuring(killedAt, Date.now()).some(isUnavailable);
}

/** As docs/operations.md says to: the old master takes no writes while it is replaced. */
export async function planSentinelFailover({ sentinel, pool }) {
  const [master] = await sentinel.settled();
  await pool.shotInFlight();
  const from = Date.now();
  await waitUntil("a Sentinel starts the failover", async () => {
    await master.send("CLIENT", "PAUSE", 15_000, "WRITE");
    return sentinel.sentinels[0].send("SENTINEL", "FAILOVER", "mymaster").catch(() => false);
  });
  await waitUntil("a replica takes over", async () => (await sentinel.master()) !== master);
  await sentinel.settled();
  return pool.shotsDuring(from, Date.now()).length > 0;
}

export async function killSentinel({ sentinel, pool, random }) {
  const victim = pick(sentinel.sentinels, random);
  await pool.shotInFlight();
  expect(await victim.kill("SIGKILL")).toBe("SIGKILL");
  await pool.resumed();
  await victim.start();
  await shortenPeriods(victim);
  return true;
}
