/**
 * Keeps the nodes of one Redis on one database. Each holds a lease that names its database's id, so
 * the choice ends with the last node. A node of release 1 holds none.
 */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Database } from "./database/database.ts";
import { DATABASE_ID, sharedSetting } from "./database/shared-settings.ts";
import { StartError } from "./ops/start-error.ts";
import { StoreError, type NodeLeases, type Store } from "./store/store.ts";

const LEASE_MS = 6000;
const RENEW_EVERY_MS = 1500;
const POLL_MS = 250;
const NONE = "none";

interface Options {
  database: Database | undefined;
  /** Where the database is, or null if there is none. */
  name: string | null;
  logger: Logger;
}

/** Gives the store, which now also ends this node's lease when it is closed. */
export async function checkSameDatabase(store: Store, options: Options): Promise<Store> {
  const { database, name, logger } = options;
  const { nodes } = store;
  if (!nodes) return store;
  const id = database ? await sharedSetting(database, DATABASE_ID, randomUUID) : NONE;

  try {
    const rival = await findLiveRival(nodes, id);
    if (rival) throw new StartError(describeConflict(name, rival));
  } catch (error) {
    // A Redis that is full, or failing over, stops no node from starting.
    if (!(error instanceof StoreError)) throw error;
    logger.warn("The other nodes' database cannot be checked until Redis takes writes.");
  }

  let hadRival = false;
  async function renew(leases: NodeLeases): Promise<void> {
    const [rival] = await rivalsOf(leases, id, LEASE_MS);
    // One that is seen just once may be a node that is being refused.
    if (rival && hadRival) logger.error(describeConflict(name, rival));
    hadRival = rival !== undefined && !hadRival;
  }
  const renewals = setInterval(() => void renew(nodes).catch(() => undefined), RENEW_EVERY_MS);
  return {
    ...store,
    async close() {
      clearInterval(renewals);
      // If Redis is away, the lease runs out by itself.
      const ending = nodes.exchange(null, 0).catch(() => undefined);
      await Promise.race([ending, sleep(POLL_MS * 2, null, { ref: false })]);
      await store.close();
    },
  };
}

/** The leases that name another database. A `ttlMs` of 0 only looks. */
async function rivalsOf(nodes: NodeLeases, id: string, ttlMs: number): Promise<string[]> {
  // The text differs each time, so that others can tell a live node from a killed one.
  const others = await nodes.exchange(ttlMs > 0 ? `${id} ${randomUUID()}` : null, ttlMs);
  return others.filter((lease) => !lease.startsWith(`${id} `));
}

/** Takes the lease, unless a rival's is renewed. That of a killed node is waited out. */
async function findLiveRival(nodes: NodeLeases, id: string): Promise<string | null> {
  for (;;) {
    const first = await rivalsOf(nodes, id, LEASE_MS);
    if (first.length === 0) return null;
    for (let rivals; (rivals = await rivalsOf(nodes, id, 0)).length > 0;) {
      const renewed = rivals.find((lease) => !first.includes(lease));
      if (renewed) return renewed;
      await sleep(POLL_MS);
    }
  }
}

function describeConflict(name: string | null, rival: string): string {
  const theirs = rival.startsWith(`${NONE} `) ? "have none" : `use ${name ? "another" : "one"}`;
  const own = name ? `This node's database is ${name}` : "This node has no database";
  return `${own}, and other nodes on its Redis ${theirs}. Give them all the same DATABASE_URL. To change it, stop them all first.`;
}
