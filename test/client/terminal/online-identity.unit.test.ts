import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { MAX_REMEMBERED_GAMES, openIdentity } from "../../../client/terminal/online/identity.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const SERVER = "http://localhost:3000";
const open = () => openIdentity("default", SERVER);
const codes = (count) => Array.from({ length: count }, (_, n) => `ROOM${n}`);

function useConfigFolder() {
  const folder = temporaryFolder();
  vi.stubEnv("XDG_CONFIG_HOME", folder);
  onTestFinished(() => vi.unstubAllEnvs());
  return join(folder, "battleship", "identities", "default.json");
}

test("games that are remembered at the same moment are all kept", async () => {
  useConfigFolder();
  await Promise.all(codes(8).map(async (code) => (await open()).remember(code)));
  expect((await open()).games.sort()).toEqual(codes(8));
});

test("past the limit, the game that was entered longest ago is dropped", async () => {
  useConfigFolder();
  const [identity, all] = [await open(), codes(MAX_REMEMBERED_GAMES + 1)];
  for (const code of all) await identity.remember(code);
  expect((await open()).games).toEqual(all.slice(1).reverse());
});

test("the file keeps release 1's shape, and a room that release 1 writes joins the games", async () => {
  const path = useConfigFolder();
  await (await open()).remember("FIRST");
  const file = JSON.parse(readFileSync(path, "utf8"));
  expect(file).toMatchObject({ version: 1, rooms: { [SERVER]: "FIRST" } });

  writeFileSync(path, JSON.stringify({ ...file, rooms: { [SERVER]: "SECOND" } }));
  await (await open()).remember("THIRD");

  expect((await open()).games).toEqual(["THIRD", "SECOND", "FIRST"]);
});

test("a rematch takes its game's place, and an ended game is forgotten", async () => {
  useConfigFolder();
  const identity = await open();
  for (const code of ["KEPT", "ENDED", "PLAYED"]) await identity.remember(code);
  await identity.replace(new Map(Object.entries({ ENDED: null, PLAYED: "REMATCH" })));
  expect(await open()).toMatchObject({ latestRoom: "REMATCH", games: ["REMATCH", "KEPT"] });
});

test("games that have ended never crowd out an unfinished one", async () => {
  useConfigFolder();
  const identity = await open();
  await identity.remember("FRIEND");
  for (const code of codes(3)) {
    await identity.remember(code);
    await identity.replace(new Map([[code, null]]));
  }
  expect(await open()).toMatchObject({ latestRoom: "ROOM2", games: ["FRIEND"] });
});
