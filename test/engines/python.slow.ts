/** The protocol as another language's socket.io library speaks it. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROOT } from "../../scripts/setup/project.js";
import { findPythonWith } from "../../scripts/tools.js";
import { startNode } from "../support/node-process.ts";
import { supervise } from "../support/processes.ts";

let node;

beforeAll(async () => {
  node = await startNode({ redis: "memory", args: ["--bot-delay-ms", "0"] });
});
afterAll(() => node?.stop());

function runExample(...args) {
  const python = findPythonWith("socketio, websocket, requests");
  if (!python) throw new Error("No Python has socketio, websocket and requests together.");
  const env = { ...process.env, no_proxy: "*" };
  return supervise(spawn(python, [join(ROOT, "examples/python/play.py"), ...args], { env }));
}

test.each(["websocket", "polling"])("Python plays a whole game over %s", async (transport) => {
  const program = runExample(node.url, transport);
  expect(await program.exited, program.output()).toBe(0);

  const [, code] = await program.waitFor(/room (\w+)/);
  const view = await (await fetch(`${node.url}/api/rooms/${code}`)).json();
  expect(view.reason).toBe("sunk");
  expect(program.output().trim().split("\n")).toEqual([
    `Playing in room ${code} over ${transport}.`,
    `${view.winner === 0 ? "Won" : "Lost"} after ${view.seats[0].stats.fired} shots.`,
    "The revealed fleet matches its commitment and every answer.",
  ]);
});
