/** A game of salvos between two browsers. */
import { expect, test } from "vitest";
import { useEnvironment } from "./environment.ts";
import { REDUCED_MOTION } from "./app-driver.ts";

const env = useEnvironment();
const users = (...names) => Promise.all(names.map((name) => env.newUser(name, REDUCED_MOTION)));

async function loadFleet(player, file, cells) {
  await player.loadFleet(file);
  await expect.poll(() => player.cellsMarked("Your fleet", "ship")).toEqual(cells.split(" "));
}

test("a salvo is aimed and then fired, a reload keeps the seat, and resigning loses", async () => {
  const [ann, bo] = await users("<b>Ann</b>", "Bo");
  await bo.open(await ann.openRoom("Duel a friend", "Salvo"));
  await bo.seesHeading("<b>Ann</b> invites you to a duel");
  await bo.takeSeat();
  await loadFleet(
    bo,
    "5\n0 0 E 5\n1 0 E 4\n2 0 E 3\n3 0 E 3\n4 0 E 2\n",
    "A1 B1 C1 D1 E1 A2 B2 C2 D2 A3 B3 C3 A4 B4 C4 A5 B5",
  );
  await bo.press("Ready");
  await ann.press("Ready");

  for (const cell of ["J1", "A5", "B5", "J1", "A1", "J9"]) await ann.choose("Bo's fleet", cell);
  expect(await ann.button("Fire the salvo").isDisabled()).toBe(true);
  await ann.choose("Bo's fleet", "J10");
  await ann.press("Fire the salvo");
  await bo.sees("A5: hit; B5: sunk the Patrol Boat; A1: hit; J9: miss; J10: miss.");

  await bo.page.reload();
  await bo.sees("0 of 4 shots aimed");
  await bo.resign();
  await ann.seesHeading("You won");
  await ann.sees("Bo resigned.");
});
