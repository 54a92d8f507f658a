/** Steps of the games that run in the page. */
import { expect } from "vitest";
import { REDUCED_MOTION } from "./app-driver.ts";

export const PHONE = { ...REDUCED_MOTION, viewport: { width: 360, height: 640 } };

const SERVER = /\/(api|socket\.io)\//;

/** From the next page load on, the app's files are served and nothing else is. */
export async function cutServer(env, { page }, how: "refusing" | "hanging" = "refusing") {
  env.allowConsoleError(/(WebSocket|net::ERR_).*\/(api|socket\.io)\//);
  const context = page.context();
  await context.route(SERVER, (route) => (how === "refusing" ? route.abort() : undefined));
  await context.routeWebSocket(SERVER, (socket) =>
    how === "refusing" ? socket.close() : undefined,
  );
}

async function setOptions({ page }, fields: Record<string, string>) {
  await page.getByText("Game options").click();
  for (const [label, value] of Object.entries(fields)) {
    await page.getByLabel(label).filter({ visible: true }).fill(value);
  }
}

/** From the home page. */
export async function playComputer(user, game: string, fields: Record<string, string> = {}) {
  await user.showChoices("the computer");
  await user.page.getByLabel("Game against the computer").selectOption({ label: game });
  await setOptions(user, fields);
  await user.press("Play the computer");
}

export async function startForTwo(user, rules: string, fields: Record<string, string>) {
  await user.open("/local");
  await user.page.getByLabel("Rules").selectOption({ label: rules });
  await user.page.getByLabel(/fires first|hides/).fill("Ann");
  await user.page.getByLabel(/fires second|hunts/).fill("Bo");
  await setOptions(user, fields);
  await user.press("Start the game");
}

/** Places one ship of length 2, at the start of a row. */
export async function placeInRow(user, row: number) {
  await user.loadFleet(`1\n${row - 1} 0 E 2\n`);
  await expect.poll(() => user.cellsMarked("Your fleet", "ship")).toEqual([`A${row}`, `B${row}`]);
  await user.press("Ready");
}

/** The screen between two players has no board, and nothing left to announce. */
export async function seesHandOver(user, name: string) {
  await user.page
    .getByRole("heading", { name: new RegExp(`^Pass the device to .?${name}`) })
    .waitFor();
  expect(await user.page.locator('.board, [role="grid"], [role="log"]').count()).toBe(0);
}

export async function takeDevice(user, name: string) {
  await seesHandOver(user, name);
  await user.click(user.page.getByRole("button", { name: /^I am/ }));
}

export function passButton({ page }) {
  return page.getByRole("button", { name: /^Hide and pass to/ });
}

/** The cells of every ship that the page shows afloat. */
export function shownShips({ page }) {
  return page
    .locator('[role="gridcell"][aria-label$=", ship"]')
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel.split(",")[0]));
}
