/** Accounts, challenges, ratings and slow games in the built command, against a real node. */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accountApi } from "../../../client/sdk/index.ts";
import { describeTimeLeft, readDuration } from "../../../client/terminal/online/duration.ts";
import { nameOf } from "../../../client/terminal/online/wording.ts";
import { PASSWORD, signUp, startService } from "../../support/accounts.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { newUser } from "./online-shell.ts";

const start = () => startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`);
const roomIn = ({ output }) => /Room (\w{8})/.exec(output)[1];

async function userWithToken(url, name, more) {
  const { token } = await (await signUp(url, name, more)).post("/tokens", { label: "test" });
  return newUser({ BATTLESHIP_TOKEN: token });
}

test("a guest signs up, resumes a game, moves it to the account, and signs out", async () => {
  const [{ url }, user] = [await start(), newUser()];
  const room = roomIn(await user.run(["play", url]));
  const { output } = await user.run(["login", url, "--sign-up"], ["Ann", PASSWORD]);
  expect(output).toMatch(/recovery code: \S+[^]*as @Ann\.\nYou have 1 game as a guest/);
  const path = join(user.folder, "battleship/identities/default.json");
  const stored = readFileSync(path, "utf8");
  expect(stored + output).not.toContain(PASSWORD);
  expect(statSync(path).mode & 0o777).toBe(0o600);

  const link = `${url}/r/${room}`;
  expect((await user.run(["play", link])).output).toContain("Players: Player 1 (you).");
  expect((await user.run(["login", url, "--move-games"])).output).toContain("Moved 1 game");
  expect((await user.run(["play", url])).output).toContain(`Room ${room}`);

  const [token] = Object.values(JSON.parse(stored).tokens);
  expect((await user.run(["logout", url])).status).toBe(0);
  expect(readFileSync(path, "utf8")).not.toContain(token);
  await expect(accountApi(url, { token }).me()).rejects.toMatchObject({ code: "not-signed-in" });
  expect(await newUser({ BATTLESHIP_TOKEN: token }).run(["play", url, "--quick"])).toMatchObject({
    status: 1,
    output: expect.stringContaining("has been revoked. To sign in: battleship login"),
  });
});

test("of two challenges one is declined, and one is played, rated and archived", async () => {
  const { url, data } = await start();
  const [ann, bob] = await Promise.all([userWithToken(url, "Ann"), userWithToken(url, "Bob")]);
  const challenge = ["play", url, "--challenge", "bob", "--rated", "--clock", "2d", "--random"];
  const [first, second] = await Promise.all([ann.run(challenge), ann.run(challenge)]);
  expect(first.output).toMatch(/6 d to place ships, then 2 d a turn\.\n.*first missed turn loses/);
  const [declined, played] = [first, second].map((run) => `${url}/r/${roomIn(run)}`);
  expect((await bob.run(["games", url])).output.match(/rated challenge from @Ann/g)).toHaveLength(
    2,
  );
  expect((await bob.run(["decline", declined])).status).toBe(0);

  const { output } = await bob.run(["play", played, "--random"], ["resign"]);
  expect(output).toContain("Your rating: 1338 (-162, provisional).\n@Ann's rating: 1662 (+162");
  data.logs.delete(roomIn(second));
  expect((await ann.run(["games", url])).output).toContain("You won. Your rating: 1662");
});

test("a guest's name never reads as an account's", () => {
  const names = (...seats) => [0, 1].map((seat) => nameOf({ seats }, seat));
  expect(names({ name: "Ann", account: "bot" }, { name: "Ann" })).toEqual([
    "@Ann (bot)",
    "Ann (guest)",
  ]);
  expect(names({ name: "＠Ann" }, { name: "Bo" })).toEqual(["(at)Ann (guest)", "Bo"]);
});

test("clocks are read and shown in days and hours", () => {
  expect(["2d", "1d12h", "5 min", "90s"].map(readDuration)).toEqual([172_800, 129_600, 300, 90]);
  expect(["", "2", "1.5h", "2w", "5ms", "-1d"].map(readDuration)).toEqual(Array(6).fill(null));
  expect([90, 7199, 172_799].map(describeTimeLeft)).toEqual(["90 s", "1 h 59 min", "1 d 23 h"]);
});
