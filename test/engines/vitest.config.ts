/** `npm run test:engines`: the main journeys in Firefox and WebKit, and a game from Python. */
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/engines/*.slow.ts"],
    maxWorkers: 1,
    // Time-outs only catch hangs.
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
