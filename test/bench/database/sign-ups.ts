/** 300 people sign up at once from one address, with the default limits, beside a bystander. */
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startNode } from "../../support/node-process.ts";
import { times } from "../fairness/clients.ts";
import { percentile, rounded, signUp } from "./clients.ts";

const PEOPLE = 300;
/** Before the burst and again after it, so that a change in the machine's load cancels out. */
const QUIET_MS = 10_000;
const MAX_RATIO = 2;
const SCHOOL = { "x-forwarded-for": "192.0.2.1" };

async function burstBeside({ url, pid }) {
  const bystander = fork(new URL("../fairness/bystander.ts", import.meta.url), [url, String(pid)]);
  const failed = once(bystander, "exit").then(() =>
    Promise.reject(new Error("The bystander failed.")),
  );
  const answer = async () => (await Promise.race([once(bystander, "message"), failed]))[0];
  async function shotsDuring(work) {
    await work;
    bystander.send("report");
    return (await answer()).shotMs;
  }
  try {
    await answer();
    await shotsDuring(sleep(2000));
    const quiet = await shotsDuring(sleep(QUIET_MS));
    const startedAt = performance.now();
    const statuses = times(PEOPLE, (n) =>
      signUp(url, `Pupil ${n}`, SCHOOL).then(
        ({ status }) => status,
        () => "no reply",
      ),
    );
    const busy = await shotsDuring(statuses);
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    quiet.push(...(await shotsDuring(sleep(QUIET_MS))));

    const failures = (await statuses).filter((status) => status !== 201);
    const [quietP99, busyP99] = [quiet, busy].map((ms) => percentile(ms, 99));
    return {
      signedUp: PEOPLE - failures.length,
      failures: [...new Set(failures)].join(", "),
      seconds,
      shots: `${quiet.length}, ${busy.length}`,
      medianMs: [quiet, busy].map((ms) => rounded(percentile(ms, 50))).join(", "),
      p99Ms: [quietP99, busyP99].map(rounded).join(", "),
      ratio: rounded(busyP99 / quietP99),
      isMet: failures.length === 0 && busyP99 <= MAX_RATIO * quietP99,
    };
  } finally {
    bystander.kill();
  }
}

export async function measureSignUps({ redis, engines, newDatabase }) {
  const rows = [];
  for (const engine of engines) {
    const args = [
      "--trust-proxy",
      "1",
      "--key-prefix",
      engine,
      "--database",
      await newDatabase(engine),
    ];
    const node = await startNode({ redis: redis.url, args });
    rows.push({ engine, ...(await burstBeside(node).finally(node.stop)) });
  }
  return rows;
}
