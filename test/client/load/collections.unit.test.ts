import { getHeapSnapshot } from "node:v8";
import { expect, test } from "vitest";
import { watchCollections } from "../../../client/load/collections.ts";

test("a full garbage collection is reported once", async () => {
  const hasCollected = watchCollections();
  // V8 collects before it takes a snapshot.
  getHeapSnapshot().destroy();
  await expect.poll(() => hasCollected() && !hasCollected()).toBe(true);
});
