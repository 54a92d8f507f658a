import { expect, test } from "vitest";
import { readOptions } from "./harness/options.js";
import { report } from "./harness/report.js";

/** Each slice is a second of 1,000 shots, so its milliseconds are also microseconds a shot. */
function printed(ourMs, relayMs, { args = [], cores = { server: 0, clients: 1 } } = {}) {
  const options = readOptions(["--only", "ours,relay", "--rounds", `${ourMs.length}`, ...args]);
  const results = options.servers.map((server, index) => ({
    ...{ ...server, nodeBytes: 0, redisBytes: 0 },
    slices: [ourMs, relayMs][index].map((ms) => ({
      ...{ shots: 1000, wallMs: 1000, clientsMs: 950 },
      ...(server.redis ? { nodeMs: ms - 50, redisMs: 50 } : { nodeMs: ms, redisMs: 0 }),
    })),
  }));
  return report({ results, cores }, options);
}

test("a ratio includes Redis, and is taken within a round before the median", () => {
  const text = printed([140, 600, 480], [100, 500, 200]);
  expect(text).toMatch(/relay +1\.40 +1\.20 to 2\.40 +at most 1 +missed/);
  expect(printed([90, 90, 90], [100, 100, 100])).toMatch(/at most 1 +met/);
});

test("too few rounds, or the profiler, give no verdict", () => {
  expect(printed([100], [100])).toMatch(/at most 1 +-/);
  expect(printed([100, 100, 100], [100, 100, 100], { args: ["--profile"] })).toMatch(
    /at most 1 +-/,
  );
});

test("the report says whose clients were the bottleneck, and when no process is pinned to a core", () => {
  const text = printed([950], [500], { cores: null });
  expect(text).toContain("relay: the clients were the bottleneck");
  expect(text).not.toContain("Battleship: ");
  expect(text).toContain("Nothing is pinned");
});

test("the error for a bad flag names it", () => {
  expect(() => readOptions(["--rooms", "0"])).toThrow("--rooms takes a whole number");
  expect(() => readOptions(["--only", "ours,pigeon"])).toThrow('not "pigeon"');
});
