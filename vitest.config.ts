import { defineConfig } from "vitest/config";

// Time-outs only catch hangs: no test passes or fails by its speed.
const patience = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
};
const needsNodeOnly = ["test/shared/**/*.test.ts", "test/**/*.unit.test.ts"];

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: "unit", include: needsNodeOnly, ...patience } },
      {
        test: {
          name: "system",
          include: ["test/**/*.test.ts"],
          exclude: [...needsNodeOnly, "**/node_modules/**"],
          ...patience,
        },
      },
    ],
  },
});
