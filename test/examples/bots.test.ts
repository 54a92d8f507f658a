/** The programs in docs/bots.md, as printed, in a project that has installed what they import. */
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT } from "../../scripts/setup/project.js";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import { cellAt } from "../../shared/game/cell.ts";
import { hidesFleet } from "../../shared/game/rules.ts";
import { startNode } from "../support/node-process.ts";
import { supervise } from "../support/processes.ts";

const page = readFileSync(join(ROOT, "docs/bots.md"), "utf8");
const [onSdk, onSocket] = Array.from(page.matchAll(/^```js\n([^]*?)^```$/gm), ([, code]) => code);
const PROGRAMS = { "sdk.mjs": onSdk, "socket.mjs": onSocket };
let node, project, person;

beforeAll(async () => {
  project = mkdtempSync(join(tmpdir(), "battleship-bots-"));
  mkdirSync(join(project, "node_modules"));
  const client = "node_modules/socket.io-client";
  symlinkSync(ROOT, join(project, "node_modules/battleship"), "junction");
  symlinkSync(join(ROOT, client), join(project, client), "junction");
  for (const [file, code] of Object.entries(PROGRAMS)) writeFileSync(join(project, file), code);
  node = await startNode({ redis: "memory", args: ["--bot-delay-ms", "0"] });
  person = connect(node.url, { secret: newSecret() });
});

afterAll(async () => {
  person?.close();
  await node?.stop();
  rmSync(project, { recursive: true });
});

/** Runs a bot to the end, checks the result that it prints, and gives the last view of its game. */
async function run(file, ...args) {
  const bot = supervise(spawn(process.execPath, [file, node.url, ...args], { cwd: project }));
  expect(await bot.exited, bot.output()).toBe(0);
  const [, code, said] = /^Watch at \S+\/r\/(\w+)\/watch\n(.*)\n$/.exec(bot.output());
  const view = await (await fetch(`${node.url}/api/rooms/${code}`)).json();
  expect(view.reason).toBe("sunk");
  expect(said).toBe(view.seats[view.winner].name ? "I won." : "I did not win.");
  return view;
}

async function fireInReadingOrder(room) {
  for (let fired = 0; ;) {
    const view = await room.untilTurnOrEnd();
    if (view.phase === "ended") return;
    await room.fire(Array.from({ length: view.shotsDue }, () => cellAt(fired++, view.rules.size)));
  }
}

describe.concurrent.each(Object.keys(PROGRAMS))("%s", (file) => {
  test("plays the computer to the end", async () => {
    expect((await run(file)).seats[1].bot).toBe("easy");
  });

  test("hunts for longer than a connection's burst of commands lasts", async () => {
    const room = await person.create({
      rules: { preset: "hunt", size: 18, fleet: Array(40).fill(1) },
    });
    await room.place({ random: true });
    const { seats } = await run(file, room.code);
    expect(seats[1].stats.fired).toBeGreaterThan(LIMITS.commandBurst);
  });

  test.each([
    ["hunt", 0],
    ["hunt", 1],
    ["salvo", 1],
  ])("plays a %s against a person in seat %i", async (preset, seat) => {
    const room = await person.create({ rules: { preset, size: 5, fleet: [3, 2] }, seat });
    if (hidesFleet(room.view.rules, seat)) await room.place({ random: true });
    const [view] = await Promise.all([run(file, room.code), fireInReadingOrder(room)]);
    expect(view.seats[1 - seat].name).not.toBeNull();
  });
});
