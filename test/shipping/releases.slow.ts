/** Each earlier release, built from git, runs beside today's code on one Redis. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe } from "vitest";
import { startRedis } from "../support/redis.ts";
import { buildCommit, today } from "./releases/builds.ts";
import { testRunningGames } from "./releases/running-games.ts";
import { testSavedSeats } from "./releases/saved-seats.ts";

/** A release joins all of these tests by a line here. */
const RELEASES = [{ name: "release 1", commit: "3bd752a" }];

describe.each(RELEASES)("$name", ({ commit }) => {
  const builds = { today, earlier: null };
  let folder, redis;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "battleship-release-"));
    redis = await startRedis();
    builds.earlier = await buildCommit(commit, folder);
  });
  afterAll(async () => {
    await redis?.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  testRunningGames(builds, () => redis.url);
  testSavedSeats(builds, () => redis.url);
});
