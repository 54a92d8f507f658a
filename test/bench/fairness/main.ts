/** `npm run bench:fairness -- [SCENARIO…]`: each on a new node and Redis, with the default limits. */
import { startNode } from "../../support/node-process.ts";
import { startRedis } from "../../support/redis.ts";
import { besideBystander } from "./beside-bystander.ts";
import { SCENARIOS } from "./scenarios.ts";

const args = ["--trust-proxy", "1", "--key-prefix", "bench", "--metrics-port", "0"];

async function run(scenario) {
  const redis = await startRedis();
  let node;
  try {
    node = await startNode({ redis: redis.url, args });
    const { url } = node;
    const [, metricsUrl] = await node.waitFor(/Metrics: (\S+?)"/);
    const roomsHeld = async () =>
      Number(/^battleship_rooms (\d+)/m.exec(await (await fetch(metricsUrl)).text())[1]);
    return await scenario({
      url,
      redis,
      roomsHeld,
      measure: (work) => besideBystander(node, work),
    });
  } finally {
    await Promise.all([node?.stop(), redis.stop()]);
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENARIOS);
const unknown = names.find((name) => !Object.hasOwn(SCENARIOS, name));
if (unknown !== undefined) {
  console.error(`There is no scenario "${unknown}". Use ${Object.keys(SCENARIOS).join(", ")}.`);
  process.exit(2);
}
for (const name of names) {
  const result = await run(SCENARIOS[name]);
  console.log(name, JSON.stringify(result));
  if (!result.isMet) process.exitCode = 1;
}
