/** The short run on one Redis, in `npm test`. */
import { expect, test } from "vitest";
import { runBriefly, SHORT_RUN_TIMEOUT_MS } from "./short-run.ts";

test(
  "no fault of a node or of a durable Redis loses or doubles a shot",
  async () => {
    const { findings, lostRooms, outages } = await runBriefly("single", [
      ...["node killed", "node frozen", "rolling restart", "Redis killed", "Redis frozen"],
      ...["subscriber cut", "reply lost", "scripts flushed", "out of memory"],
    ]);

    expect({ findings, lostRooms }).toEqual({ findings: [], lostRooms: 0 });
    expect(new Set(outages.map(({ kind }) => kind))).toEqual(new Set(["killed", "frozen"]));
  },
  SHORT_RUN_TIMEOUT_MS,
);
