/** Programs, and people in tournaments, in the built command against a real node. */
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect, hostTournament, newSecret } from "../../../client/sdk/index.ts";
import { cellAt } from "../../../shared/game/cell.ts";
import { signUp, startService } from "../../support/accounts.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { newUser, startServerAndUser } from "./online-shell.ts";
import {
  expectGone,
  NODE_EXAMPLE,
  onFire,
  pidsIn,
  PYTHON_EXAMPLE,
  START_CHILDREN,
} from "./programs.ts";

const SMALL = { size: 5, fleet: [3, 2] };
const start = () => startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`);

function clientOf(url, identity = { secret: newSecret() }) {
  const client = connect(url, identity);
  onTestFinished(() => client.close());
  return client;
}

async function tokenOf(url, name, more) {
  return (await (await signUp(url, name, more)).post("/tokens", { label: "test" })).token;
}

async function playInReadingOrder(room) {
  await room.place({ random: true });
  for (let fired = 0; ;) {
    const view = await room.untilTurnOrEnd();
    if (view.phase === "ended") return view;
    await room.fire(Array.from({ length: view.shotsDue }, () => cellAt(fired++, view.rules.size)));
  }
}

test("a program opens a room, and another plays it by its link", async () => {
  const { url, user } = await startServerAndUser();
  const rules = ["--preset", "salvo", "--size", "6", "--ships", "3,2,2"];
  const host = user.start("play", url, "--program", PYTHON_EXAMPLE, ...rules);
  const link = url + new URL(await host.invitation()).pathname;
  const guest = await newUser().run(["play", link, "--program", NODE_EXAMPLE]);
  expect([await host.exited, guest.status]).toEqual([0, 0]);
  expect((host.output() + guest.output).match(/You win!\nFair play verified/g)).toHaveLength(1);
});

test("a program that fires illegally resigns, and its children end with it", async () => {
  const { url, user } = await startServerAndUser();
  const room = await clientOf(url).create({ rules: SMALL, seat: 1 });
  await room.place({ random: true });
  const program = onFire(
    `sleep 100 & echo pids $$ $! end >&2; echo '{"cells":[{"row":5,"col":0}]}'; wait`,
  );
  const { status, output } = await user.run([
    "play",
    `${url}/r/${room.code}`,
    "--program",
    program,
  ]);
  expect(status).toBe(1);
  expect(output).toContain("The program forfeits. It fired illegally: row 5, col 0 is off");
  expect(await room.untilTurnOrEnd()).toMatchObject({ winner: 1, reason: "resigned" });
  await expectGone(pidsIn(output));
});

test("SIGTERM keeps a program's seat, and leaves no process behind", async () => {
  const { url, user } = await startServerAndUser();
  const shell = user.start("play", url, "--move-seconds", "100", "--program", START_CHILDREN);
  await shell.waitFor(/pids .* end/);
  expect(await shell.kill("SIGTERM")).toBe(0);
  expect(shell.output()).toContain("Your seat is kept.");
  await expectGone(pidsIn(shell.output()));
});

test("a person and two programs, one of them broken, play a whole tournament", async () => {
  const { url } = await start();
  const cup = await hostTournament(clientOf(url), {
    title: "Cup",
    format: "round-robin",
    rules: SMALL,
  });
  const link = `${url}/t/${cup.code}`;
  const person = newUser().startTyping("play", link, "--name", "Ann", "--random");
  const sound = newUser().start("play", link, "--name", "Sound", "--program", PYTHON_EXAMPLE);
  const broken = newUser().start(
    "play",
    url,
    "--tournament",
    cup.code,
    "--name",
    "Broken",
    "--program",
    onFire("exit 3"),
  );
  const shells = [person, sound, broken];
  await Promise.all(shells.map((shell) => shell.waitFor(/Waiting for the host to start/)));
  await cup.start();

  // She resigns to the sound program, and fires once at the broken one if she is first.
  for (let game = 1; game <= 2; game++) {
    const [, players, next] = await person.waitFor(
      new RegExp(`(?:Players: (.*)[^]*?){${game}}(Your turn|You win)`),
    );
    if (players.includes("Sound")) person.type("resign");
    else if (next === "Your turn") person.type("A1");
  }
  expect(await Promise.all(shells.map((shell) => shell.exited))).toEqual([0, 0, 1]);
  expect(person.output()).toContain("1. Sound: 2 points\n  2. Ann (you): 1 point\n  3. Broken: 0");
  expect(broken.output().match(/forfeits\. It crashed, with exit status 3/g)).toHaveLength(2);
});

test("a program races, and a person who quits is withdrawn", async () => {
  const { url } = await start();
  const race = await hostTournament(clientOf(url), { title: "Race", format: "race", rules: SMALL });
  await race.place({ random: true });
  const link = `${url}/t/${race.code}`;
  const racer = newUser().start("play", link, "--name", "Racer", "--program", NODE_EXAMPLE);
  const { output } = await newUser().run(["play", link, "--name", "Ann"], ["quit"]);
  expect(output).toContain(`You have withdrawn. To return: battleship play ${link}`);
  await racer.waitFor(/Waiting for the host/);
  await race.start();
  expect(await racer.exited).toBe(0);
  expect(racer.output()).toMatch(/You fired (\d+) shots[^]*1\. Racer \(you\): \1 shots/);
});

test("a bot account plays waiting and new challenges, and declines a slow one", async () => {
  const { url } = await start();
  const [botToken, token] = await Promise.all([
    tokenOf(url, "Robo", { bot: true }),
    tokenOf(url, "Ann"),
  ]);
  const ann = clientOf(url, { token });
  const challenge = (rules) => ann.create({ challenge: "Robo", rules });
  const [waiting, slow] = [await challenge(SMALL), await challenge({ turnSeconds: 86_400 })];
  const command = ["play", url, "--accept-challenges", "--program", PYTHON_EXAMPLE];
  const bot = newUser({ BATTLESHIP_TOKEN: botToken }).start(...command);
  expect(await newUser({ BATTLESHIP_TOKEN: token }).run(command)).toEqual({
    status: 1,
    output: expect.stringContaining("Only a bot account accepts challenges."),
  });

  expect((await playInReadingOrder(waiting)).reason).toBe("sunk");
  expect((await slow.untilTurnOrEnd()).abortCause).toBe("declined");
  const { reason, seats } = await playInReadingOrder(await challenge(SMALL));
  expect([reason, seats[1].account]).toEqual(["sunk", "bot"]);
  expect(await bot.kill("SIGINT")).toBe(0);
});
