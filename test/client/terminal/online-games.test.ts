import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../../client/sdk/index.ts";
import { startSlowLink } from "../../support/slow-link.ts";
import { startServerAndUser } from "./online-shell.ts";

const SMALL = ["--size", "5", "--ships", "2,1"];
const FLEET = [
  { row: 0, col: 0, direction: "E", length: 2 },
  { row: 4, col: 4, direction: "E", length: 1 },
];
const RULES = { size: 5, fleet: [2, 1] };
const codeIn = (output) => /Room (\w{8}):/.exec(output)[1];

function newClient(url, secret = newSecret()) {
  const client = connect(url, { secret });
  onTestFinished(() => client.close());
  return client;
}

/** Bo's room, in which Bo has placed and the guest fires first. */
async function roomOfBo(url, rules = {}) {
  const client = newClient(url);
  const room = await client.create({ name: "Bo", seat: 1, rules: { ...RULES, ...rules } });
  await room.place({ ships: FLEET });
  return { client, room, path: `/r/${room.code}` };
}

test("a game against the computer leaves a friend's game in the list, which resumes it", async () => {
  const { url, user } = await startServerAndUser();
  const { room, path } = await roomOfBo(url);
  await user.run(["play", `${url}${path}.`, "--random"]);
  const other = await user.run(["play", url, "--opponent", "easy", "--random"], ["resign"]);
  expect(other.output).toContain(`Your other games: battleship games ${url}`);

  const games = await user.run(["games", url]);

  expect(games.output).toBe(
    `${room.code}: duel against Bo, 5 by 5\n  Your turn.\n  battleship play ${url}${path}\n`,
  );
  await user.run(["play", url + path]);
  const resumed = await user.run(["play", url, "--size", "8", "--random", "--name", "Ann"]);
  expect(resumed.output).toContain("Ignored in this game: --name, --random, --size.\n");
});

test("an offer can be withdrawn, and one that is accepted later is in the list", async () => {
  const { url, user } = await startServerAndUser();
  const { client, room, path } = await roomOfBo(url, { turnSeconds: 600 });
  const ann = user.startTyping("play", url + path, "--random");
  ann.type("resign", "rematch", "withdraw", "withdraw", "rematch", "quit");
  expect(await ann.exited).toBe(0);
  expect(ann.output()).toMatch(
    /You took back the offer[^]*You have not asked[^]*offer of a rematch stands/,
  );
  await room.rematch({ waitForBoth: true });
  await client.join(room.view.next);

  const { output } = await user.run(["games"]);

  expect(output).toContain(`${room.view.next}: duel rematch against Bo`);
  const resumed = user.startTyping("play", url);
  await resumed.waitFor(new RegExp(`Room ${room.view.next}:`));
});

test("a host unseats a guest, who is told, and a person's timed invitation waits for both", async () => {
  const { url, user } = await startServerAndUser();
  const ann = user.startTyping("play", url, ...SMALL, "--turn-seconds", "20");
  const link = await ann.invitation();
  expect(ann.output()).toContain("Clock: 60 s to place ships, then 20 s a turn.");
  expect((await newClient(url).preview(codeIn(ann.output()))).waitForBoth).toBe(true);
  const guest = ["play", link, "--identity", "bo", "--name", "Bo"];
  const bo = user.startTyping(...guest);
  bo.type("chat \u200b", "chat hi", "unsaet");
  await bo.waitFor(/must have a visible character[^]*Illegal command.\nDid you mean unseat\?/);

  ann.type("unseat");

  expect(await bo.exited).toBe(1);
  expect(bo.output()).toContain("The host has freed your seat in this room.");
  await ann.waitFor(/Bo lost the seat, which is free again.\nInvite a friend/);
  expect((await user.run(guest)).status).toBe(1);
});

test("a person is told when a game can be claimed, and a script's claim waits for that", async () => {
  const { url, user } = await startServerAndUser({ claimSeconds: 1 });
  const [timed, untimed] = [await roomOfBo(url, { turnSeconds: 600 }), await roomOfBo(url)];
  const person = user.startTyping("play", url + timed.path, "--random");
  person.type("c3");
  const script = user.run(["play", url + untimed.path, "--random"], ["2 2", "claim"]);
  for (const { room, client } of [timed, untimed]) {
    await room.until((view) => view.turn === 1);
    client.close();
  }

  await person.waitFor(/Bo is away\. Type "claim" to win\./);
  person.type("claim");

  await person.waitFor(/Bo left and did not come back in time\. You win!/);
  expect(await script).toEqual({
    status: 0,
    output: expect.stringMatching(/it has no winner.\nFair play verified/),
  });
});

test("a private link opens its own seat, and a damaged one takes none", async () => {
  const { url, user } = await startServerAndUser();
  const secret = newSecret();
  const room = await newClient(url, secret).create({ name: "Ann" });
  const run = (fragment) => user.run(["play", `${url}/r/${room.code}#${fragment}`]);

  const damaged = [`seat=${secret}x`, `seat=${secret.slice(0, 5)}`, `sest=${secret}`];
  for (const result of await Promise.all(damaged.map(run))) {
    expect(result).toEqual({ status: 1, output: expect.stringContaining("holds no seat") });
  }

  expect((await run(`seat=${secret}`)).output).toContain("Players: Ann (you).");
  expect(room.view.seats[1]).toBe(null);
});

test("a listed room is in the public list, with its clock", async () => {
  const { url, user } = await startServerAndUser();
  const ann = user.startTyping("play", url, "--listed", "--name", "Ann");
  const link = await ann.invitation();
  await expect
    .poll(async () => (await user.run(["rooms", url])).output, { timeout: 20_000 })
    .toMatch(new RegExp(`Ann wants an opponent[^]*90 s to place ships[^]*battleship play ${link}`));
});

test("a quick match that is cancelled on a frozen link keeps nobody waiting", async () => {
  const { node, url, user } = await startServerAndUser();
  const link = await startSlowLink(node.port);
  const ann = user.startTyping("play", link.url, "--quick");
  await ann.waitFor(/90 s to place ships, then 30 s a turn[^]*Looking for an opponent/);
  link.freeze();
  ann.type("quit");
  await ann.waitFor(/Cancelling\.\.\./);
  const bo = user.startTyping("play", url, "--quick", "--random", "--identity", "bo");
  await bo.waitFor(/Looking for an opponent/);
  expect(ann.output()).not.toContain("is cancelled");

  link.thaw();

  expect(await ann.exited).toBe(0);
  // Whether Ann's ticket met Bo's before it was cancelled is a race.
  if (ann.output().includes("called off")) await bo.waitFor(/The game was called off\./);
  else expect((await newClient(url).quickMatch({ preset: "classic" })).view.phase).toBe("placing");
});

test("on a slow link, a typed shot is not fired into a later turn, and unsent lines are named", async () => {
  const { node, url, user } = await startServerAndUser();
  const { room, path } = await roomOfBo(url);
  const link = await startSlowLink(node.port, { roundTripMs: 300 });
  const ann = user.startTyping("play", link.url + path, "--random");
  await ann.waitFor(/Your turn\./);

  ann.type("C3", "chat gl", "C4");
  await room.until((view) => view.turn === 1);
  await room.fire({ row: 2, col: 2 });
  await ann.waitFor(/That was typed before your opponent's shot\. Not fired: C4\./);
  link.freeze();
  ann.type("D3", "chat gg");
  ann.endInput();

  expect(await ann.exited).toBe(0);
  expect(ann.output()).toContain('No answer came to "D3", so it may not have counted.');
  expect(ann.output()).toContain('Not sent: "chat gg".');
  expect(room.view.seats[0].shots).toHaveLength(1);
});

test("a shot that reaches the server after the clock has fired is reported as late", async () => {
  const { node, url, user } = await startServerAndUser();
  const { room, path } = await roomOfBo(url, { turnSeconds: 3 });
  const link = await startSlowLink(node.port);
  const ann = user.startTyping("play", link.url + path, "--random");
  await ann.waitFor(/Your turn\./);
  link.freeze();
  ann.type("C3");
  await room.until((view) => view.turn === 1);
  link.thaw();

  await ann.waitFor(/Too late: your time ran out first\. Not fired: C3\./);
  expect(ann.output()).toMatch(/You \(by the clock\): .*\nYou missed 1 turn.\n/);
});

test("a script fails if every shot is refused, and names a salvo that it left unfinished", async () => {
  const { url, user } = await startServerAndUser();
  const run = (lines, ...flags) =>
    user.run(["play", url, "--new", "--opponent", "easy", "--random", ...flags], lines);

  const [refused, partly, salvo] = await Promise.all([
    run(["fire Z9", "shoot A1", "stats"]),
    run(["fire Z9", "A1"]),
    run(["A1 B2"], "--preset", "salvo"),
  ]);

  expect(refused).toEqual({
    status: 1,
    output: expect.stringContaining("No shot was fired: 2 refused."),
  });
  expect(partly.status).toBe(0);
  expect(salvo.output).toContain("Not fired, since the salvo was not full: A1; B2.");
});
