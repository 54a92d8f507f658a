/** A user in a game against an SDK client, and what the tests read off a game's screen. */
import { expect, onTestFinished } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { readCellName } from "../../shared/game/cell.ts";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A1 B1, and D4. */
export const SHIPS = [
  { row: 0, col: 0, direction: "E", length: 2 },
  { row: 3, col: 3, direction: "E", length: 1 },
];

export function newOpponent(env) {
  const client = connect(env.url, { secret: newSecret() });
  onTestFinished(() => client.close());
  return client;
}

/** A small duel in which the opponent has placed `SHIPS`, and whoever joins fires first. */
export async function hostDuel(env, rules = {}, name = "Bo") {
  const options = { name, seat: 1, rules: { size: 6, fleet: [2, 1], ...rules } };
  const room = await newOpponent(env).create(options);
  await room.place({ ships: SHIPS });
  return room;
}

/** Takes the seat, and places `SHIPS` too. */
export async function joinAndPlace(user, room, press = "click") {
  await user.open(`/r/${room.code}`);
  await user.takeSeat();
  await user.loadFleet("2\n0 0 E 2\n3 3 E 1\n");
  await expect.poll(() => user.cellsMarked("Your fleet", "ship")).toEqual(["A1", "B1", "D4"]);
  await user.button("Ready")[press]();
  await user.seesHeading("Your turn");
}

/** The opponent's shots, as soon as it is their turn. */
export async function reply(room, ...cells: string[]) {
  await room.until((view) => view.turn === view.you);
  await room.fire(cells.map(readCellName));
}

export async function announcements({ page }) {
  const lines = page.getByRole("log", { name: "Announcements" }).locator("p");
  return (await lines.allTextContents()).map((line) => line.trim());
}

export function focusedName({ page }) {
  return page.evaluate(
    () => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim(),
  );
}

export async function tabTo({ page }, target, key = "Tab") {
  await target.waitFor();
  const hasFocus = () => target.evaluate((element) => element.contains(document.activeElement));
  for (let presses = 0; presses < 40 && !(await hasFocus()); presses++) {
    await page.keyboard.press(key);
  }
  expect(await hasFocus()).toBe(true);
}

/** Walks to a cell of the focused board with the arrow keys, and presses Enter. */
export async function enterAt(user, name: string) {
  const from = readCellName((await focusedName(user)).split(",")[0]);
  const to = readCellName(name);
  const steps = (by, back, forth) => Array(Math.abs(by)).fill(by < 0 ? back : forth);
  const keys = [
    ...steps(to.row - from.row, "ArrowUp", "ArrowDown"),
    ...steps(to.col - from.col, "ArrowLeft", "ArrowRight"),
  ];
  for (const key of [...keys, "Enter"]) await user.page.keyboard.press(key);
}
