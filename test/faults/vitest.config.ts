/** `npm run test:faults`: the long run, which `npm test` leaves out. */
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/faults/long.ts", "test/faults/*/*.slow.ts"],
    // Time-outs only catch hangs.
    testTimeout: 900_000,
    hookTimeout: 120_000,
    disableConsoleIntercept: true,
  },
});
