import { expect, test } from "vitest";
import { useEnvironment } from "./environment.ts";
import { ExpectedFleet } from "./expected-fleet.ts";
import { REDUCED_MOTION } from "./app-driver.ts";

const env = useEnvironment();
const users = (...names) => Promise.all(names.map((name) => env.newUser(name, REDUCED_MOTION)));
const shipsOf = (...ships) => ships.map((ship) => ship.split(" "));

async function loadFleet(player, file, cells) {
  await player.loadFleet(file);
  await expect.poll(() => player.cellsMarked("Your fleet", "ship")).toEqual(cells.split(" "));
}

test("a hunt of a fleet from a file outlives its server, for all three", async () => {
  const everyone = await users("Ann", "Bo", "Cy");
  const [hider, hunter, spectator] = everyone;
  const ships = shipsOf("B2 C2 D2", "H6 H7");
  const target = new ExpectedFleet(hider, ships);

  const link = await hider.openRoom("Hide a fleet for a friend");
  expect(await hider.page.evaluate("isSecureContext")).toBe(false);
  await hider.loadFleet("2\n1 1 E 3\n1 2 S 2\n");
  await hider.sees("overlap");
  await hider.loadFleet("2\n1 1 E 3\n6 7 N 2\n");
  await expect.poll(() => hider.cellsMarked("Your fleet", "ship")).toEqual(ships.flat());
  await hider.press("Ready");
  await hider.seesHeading("Waiting for an opponent");
  expect(await hider.offersSpectatorLink()).toBe(false);

  await hunter.open(link);
  await hunter.takeSeat();
  for (const cell of ["A1", "B2"]) await target.takeShot(hunter, cell, [hider, hunter]);

  const prefetched = spectator.page.waitForEvent("requestfinished", {
    predicate: (request) => /assets\/fairness-.*js/.test(request.url()),
    timeout: 0,
  });
  await spectator.open(await hider.spectatorLink());
  await target.expectSeenBy(spectator);
  for (const cell of ["H6", "H7"]) await target.takeShot(hunter, cell, everyone);
  await spectator.sees("Bo fired at H7: sunk the Patrol Boat.");

  await prefetched;
  await env.crashAndRestart(everyone);
  for (const viewer of everyone) await target.expectSeenBy(viewer);
  for (const cell of ["J10", "C2", "D2"]) await target.takeShot(hunter, cell, everyone);

  await hunter.seesHeading("You won");
  await hider.seesHeading("Bo won");
  await spectator.sees("Bo sank the fleet in 7 shots.");
});

test("a duel of fleets placed by hand and at random outlives its server, for all three", async () => {
  const everyone = await users("Ann", "Bo", "Cy");
  const [ann, bo, spectator] = everyone;

  const link = await ann.openRoom("Duel a friend", "Classic", "3 3 2");
  await bo.enterCode(link.slice(-8).toLowerCase());
  await bo.takeSeat();
  await bo.seesHeading("Place your fleet");
  await spectator.open(link);
  await spectator.watchFullRoom();
  await spectator.seesHeading("Waiting for Ann and Bo to place ships");

  // A known start, so that the drags below have free water to go to.
  await loadFleet(bo, "3\n0 0 E 3\n1 0 E 3\n4 0 E 2\n", "A1 B1 C1 A2 B2 C2 A5 B5");
  await bo.dragShip("B1", "E8");
  await bo.dragShip("A5", "I1");
  await bo.turnShip("J1");
  await bo.press("Ready");
  const ships = shipsOf("J1 J2", "A2 B2 C2", "D8 E8 F8");
  const bosFleet = new ExpectedFleet(bo, ships);

  const dealt = await ann.cellsMarked("Your fleet", "ship");
  await ann.press("Shuffle");
  const annsCells = await ann.cellsMarked("Your fleet", "ship");
  expect(annsCells).toHaveLength(8);
  expect(annsCells).not.toEqual(dealt);
  await ann.press("Ready");

  // Bo hits one cell and then only water, so which cells make which ship does not matter.
  const annsFleet = new ExpectedFleet(ann, Array(3).fill(annsCells));
  const allCells = [..."ABCD"].flatMap((col) =>
    Array.from({ length: 10 }, (_, i) => col + (i + 1)),
  );
  const replies = [annsCells[0], ...allCells.filter((cell) => !annsCells.includes(cell))];

  for (const [round, cell] of ships.flat().entries()) {
    if (round > 0) await annsFleet.takeShot(bo, replies[round - 1], everyone);
    if (round === 4) {
      await env.crashAndRestart(everyone);
      for (const viewer of everyone) await bosFleet.expectSeenBy(viewer);
      for (const viewer of everyone) await annsFleet.expectSeenBy(viewer);
    }
    await bosFleet.takeShot(ann, cell, everyone);
  }

  await ann.seesHeading("You won");
  for (const viewer of [bo, spectator]) {
    await viewer.seesHeading("Ann won");
    await annsFleet.expectSeenBy(viewer, { revealed: true });
  }
});

test("a wrong code says what is wrong", async () => {
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  await ann.enterCode("nonsense!");
  await ann.sees("A code has 8 letters and digits");
  env.allowConsoleError(/404.*\/api\/rooms\/ABCD2345/);
  await ann.enterCode("ABCD2345");
  await ann.seesHeading("No such room");
});
