import { createHmac } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "../../../client/sdk/index.ts";
import { startServerAndUser } from "./online-shell.ts";

const linkIn = (output) => /Invite a friend: (\S+)/.exec(output)[1];
const shotsIn = (output) => output.split("\n").filter((line) => line.includes(" fired at "));
const SMALL = ["--size", "5", "--ships", "2,1"];
const BY_HAND = ["place A1 right", "place 4 4 down", "ready"];

function storeIdentity(user, text) {
  const folder = join(user.folder, "battleship", "identities");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "default.json"), text);
  return join(folder, "default.json");
}

test("two scripts play a salvo duel, each shot waiting for its turn, while a third watches", async () => {
  const { url, user } = await startServerAndUser();
  const ann = user.start("play", url, "--preset", "salvo", ...SMALL, "--name", "Ann");
  ann.type(...BY_HAND, "fire A1", "fire A1", "undo", "fire E5", "fire B2 B3", "fire 0 0");
  ann.type("fire A1", "fire B1 C1");
  ann.endInput();
  const link = await ann.invitation();
  const spectator = user.start("watch", `${link}/watch`);
  spectator.endInput();
  await spectator.waitFor(/Waiting for an opponent/);
  expect(ann.output()).not.toContain("/watch");

  const bo = await user.run(["play", link, "--identity", "bo"], [...BY_HAND, "fire C3", "wait"]);

  expect([await ann.exited, bo.status, await spectator.exited]).toEqual([0, 0, 0]);
  expect(shotsIn(spectator.output())).toEqual([
    "Ann fired at E5: Hit! Sunk! (length 1)",
    "Ann fired at A1: Hit!",
    "Player 2 fired at C3: Miss!",
    "Ann fired at B1: Hit! Sunk! (Patrol Boat)",
  ]);
  expect(ann.output()).toContain(`Link for spectators: ${link}/watch`);
  expect(ann.output()).toContain("A salvo aims at each cell only once.");
  expect(ann.output()).toContain("This salvo has only 1 shot left.");
  expect(ann.output()).toContain("Coordinates previously fired upon.");
  expect(bo.output).toContain("1  #  #  -  -  -  0     1  D  D  -  -  -  0\n");
  expect(bo.output).toMatch(/Ann wins!\nFair play verified.*\n$/);
});

test("a hunter opens the room, and the hider places any fleet by hand", async () => {
  const { url, user } = await startServerAndUser();
  const hunter = user.start("play", url, "--preset", "hunt", "--seat", "1", "--size", "30");
  hunter.type("ready", "fire 30 0", "fire 1", "dance", "fire 0 0", "FIRE  29 29\r", "fire 28 29");
  const hider = await user.run(
    ["play", await hunter.invitation(), "--identity", "hider"],
    ["place 29 29 up", "place 29 29 up 2", "place 28 28 e 2", "ready", "fire 0 0", "wait"],
  );

  expect(await hunter.exited).toBe(0);
  expect(hunter.output()).toContain(
    "A hunter places no ships.\nIllegal coordinates.\nWrong number of arguments.\nIllegal command.\n",
  );
  expect(hunter.output()).toContain("Number of ships sunk: 1\n  Hits: 2\n  Misses: 1\nYou win!");
  for (const refusal of ["Give the ship's length", "Two ships overlap", "Only the hunter fires."]) {
    expect(hider.output).toContain(refusal);
  }
});

test("people chat, stay after the end and move to a rematch, which a spectator follows", async () => {
  const { url, user } = await startServerAndUser();
  const ann = user.startTyping("play", url, ...SMALL, "--random", "--name", "Ann");
  const link = await ann.invitation();
  const spectator = user.startTyping("watch", link);
  await spectator.waitFor(/Waiting for an opponent/);
  const bo = user.startTyping("play", link, "--identity", "bo", "--name", "Bo");
  bo.type(...BY_HAND, "chat", "chat Good  Luck", "rematch", "resign");
  await ann.waitFor(/\[chat\] Bo: Good {2}Luck[^]*You win![^]*Type "rematch" to play again/);
  await bo.waitFor(/Wrong number of arguments[^]*The game is not over yet/);

  bo.type("rematch", "rematch");
  await bo.waitFor(/You asked for a rematch[^]*You have already asked/);
  await ann.waitFor(/Bo asked for a rematch. Type "rematch" to accept/);
  ann.type("rematch");
  const [, next] = await bo.waitFor(/The rematch begins.*\nRoom (\w+):/);
  bo.type(...BY_HAND);
  await bo.waitFor(/The rematch begins[^]*Your turn/);
  await spectator.waitFor(/The rematch begins/);
  bo.type("fire C3");
  await spectator.waitFor(/The rematch begins[^]*Bo fired at C3/);

  for (const shell of [ann, bo, spectator]) shell.type("quit");
  expect(await Promise.all([ann.exited, bo.exited, spectator.exited])).toEqual([0, 0, 0]);
  expect(ann.output()).toContain(`To return: battleship play ${url}/r/${next}`);
  expect((await user.run(["play", url])).output).toContain(`Room ${next}:`);
});

test("a script that outruns the server's rate limit loses no shot", async () => {
  const { url, user } = await startServerAndUser();
  const opened = await user.run(
    ["play", url, "--preset", "hunt", "--size", "100"],
    ["place 99 99 up 2", "ready"],
  );
  const shots = Array.from({ length: 300 }, (_, n) => `fire ${Math.floor(n / 100)} ${n % 100}`);
  const hunter = ["play", linkIn(opened.output), "--identity", "hunter"];
  expect((await user.run(hunter, [...shots, "stats"])).output).toContain("Misses: 300\n");
});

test("the same command resumes a game, until it has ended or --new is given", async () => {
  const { url, user } = await startServerAndUser();
  const play = ["play", url, "--random"];
  const first = linkIn((await user.run(play)).output);
  expect(linkIn((await user.run(play)).output)).toBe(first);
  const second = linkIn((await user.run([...play, "--new"], ["resign"])).output);
  expect(new Set([first, second, linkIn((await user.run(play)).output)]).size).toBe(3);
  const file = join(user.folder, "battleship", "identities", "default.json");
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("an identity file of version 1 returns to its seat", async () => {
  const { url, user } = await startServerAndUser();
  const server = url.replace("127.0.0.1", "localhost");
  const secret = "0123456789abcdefghijklmnopqrstuv";
  const client = connect(url, {
    secret: createHmac("sha256", secret).update(server).digest("base64url"),
  });
  onTestFinished(() => client.close());
  const { code } = await client.create({ name: "Ann", rules: { turnSeconds: 600 } });
  storeIdentity(user, `{"version":1,"secret":"${secret}","rooms":{"${server}":"${code}"}}`);

  const { output } = await user.run(["play", url]);

  expect(output).toContain(`Room ${code}:`);
  expect(output).toContain("Players: Ann (you).");
});

test.each([
  ['{"version":1,"secret":"0123456', "is damaged"],
  ['{"version":2}', "is from a newer Battleship"],
])("the identity file %s is reported and kept", async (text, fault) => {
  const { url, user } = await startServerAndUser();
  const file = storeIdentity(user, text);
  expect(await user.run(["play", url])).toEqual({
    status: 1,
    output: expect.stringContaining(`${file} ${fault}.`),
  });
  expect(readFileSync(file, "utf8")).toBe(text);
});

test("what keeps a game from starting is one line and a status", async () => {
  const { node, user } = await startServerAndUser();
  const fails = async (args, status, message) => {
    const result = await user.run(args);
    expect(result).toEqual({ status, output: expect.stringMatching(/^.*\n$/) });
    expect(result.output).toContain(message);
  };
  writeFileSync(join(user.folder, "short.txt"), "1\n0 0 E 5\n");
  await fails(["play", node.url, "--fleet", "short.txt"], 1, "short.txt: ");
  const opened = await user.run(["play", node.url]);
  expect(opened.output).not.toContain("Resuming");
  const link = linkIn(opened.output);
  await fails(["play", link, "--identity", "b", "--fleet", "short.txt"], 1, "short.txt: ");
  expect((await user.run(["play", link, "--identity", "c"])).status).toBe(0);
  await fails(["play", link, "--identity", "b"], 1, "Both seats in this room are taken.");
  await fails(["watch", `${node.url}/r/22222222`], 1, "There is no room with that code.");
  await fails(["play", node.url, "--size", "4"], 2, "The board must be 5 to 100 cells wide.");
  await node.close();
  await fails(["play", node.url], 1, `Cannot reach a Battleship server at ${node.url}.`);
});
