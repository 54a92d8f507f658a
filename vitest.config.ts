import { defineConfig } from "vitest/config";
import { wholeCatalogues } from "./client/web/i18n/build/catalogues.ts";

// Time-outs only catch hangs: no test passes or fails by its speed.
const timeouts = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
};
const needsNodeOnly = ["test/shared/**/*.test.ts", "test/**/*.unit.test.ts"];
/** They start many servers, and `npm test` has to stay short. `npm run test:setups` runs them. */
const setups = [
  "test/server/store/{access,cluster,hosted,sentinel}.test.ts",
  "test/faults/short-cluster.test.ts",
  "test/shipping/nginx.test.ts",
  "test/scripts/{dev,start}.test.ts",
  "test/bin/admin.test.ts",
];

export default defineConfig({
  test: {
    // Most tests spend much of their time waiting for other processes.
    maxWorkers: 3,
    projects: [
      {
        plugins: [wholeCatalogues()],
        test: { name: "unit", include: needsNodeOnly, ...timeouts },
      },
      {
        test: {
          name: "system",
          include: ["test/**/*.test.ts"],
          exclude: [...needsNodeOnly, ...setups, "**/node_modules/**"],
          ...timeouts,
        },
      },
      { test: { name: "setups", include: setups, ...timeouts } },
    ],
  },
});
