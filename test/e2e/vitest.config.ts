/** `npm run test:browser`: the longer journeys in Chromium, which `npm test` leaves out. */
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/e2e/*.slow.ts"],
    maxWorkers: 2,
    // Time-outs only catch hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
