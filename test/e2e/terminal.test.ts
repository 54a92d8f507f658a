import { expect, test } from "vitest";
import { newUser } from "../client/terminal/online-shell.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment();

test("a terminal hunts the fleet of a browser, through a restart of the server", async () => {
  const hider = await env.newUser("Ann");
  const link = new URL(await hider.openRoom("Hide a fleet for a friend"));
  await hider.loadFleet("1\n1 1 E 2\n");
  await expect.poll(() => hider.cellsMarked("Your fleet", "ship")).toEqual(["B2", "C2"]);
  // Only the browser knows the name under which it reaches the node.
  link.hostname = "127.0.0.1";
  const hunter = newUser().start("play", link.href, "--name", "Bo");
  hunter.type("fire A1", "fire 1 1");
  await hunter.waitFor(/Waiting for Ann to place ships/);
  await hider.press("Ready");
  await hider.sees("Bo fired at B2: hit.");
  await hunter.waitFor(/You fired at A1: Miss![^]*You fired at B2: Hit!/);

  await env.crashAndRestart([hider]);
  hunter.type("fire C2");

  await hider.seesHeading("Bo won");
  expect(await hunter.exited).toBe(0);
  expect(hunter.output()).toMatch(/Connection lost[^]*Connected again[^]*You win!\nFair play/);
});
