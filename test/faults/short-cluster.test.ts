/** The short run on a Cluster, in `npm run test:setups`. */
import { expect, test } from "vitest";
import { runBriefly, SHORT_RUN_TIMEOUT_MS } from "./short-run.ts";

test(
  "a Cluster loses only what a crashed master had not replicated",
  async () => {
    const kinds = ["subscriber cut", "slots moved", "planned failover", "crash failover"];
    const { findings, losses } = await runBriefly("cluster", kinds);

    expect(findings).toEqual([]);
    expect(losses.some(({ lostShots }) => lostShots > 0)).toBe(true);
    expect(losses.some(({ undoneReveals }) => undoneReveals > 0)).toBe(true);
  },
  SHORT_RUN_TIMEOUT_MS,
);
