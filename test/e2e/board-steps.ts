/** A user who hunts a fleet in a browser. */
import { onTestFinished } from "vitest";
import { hideFleet } from "./board-setup.ts";

const SHIPS = [
  { row: 0, col: 1, direction: "E", length: 2 },
  { row: 4, col: 0, direction: "E", length: 5 },
];

export async function startHunt(env, rules) {
  const hunt = await hideFleet(env.url, rules, { ships: SHIPS });
  onTestFinished(hunt.close);
  return hunt;
}

export async function huntInBrowser(env, size: number, contextOptions = {}) {
  const { room } = await startHunt(env, { size });
  const user = await env.newUser("Bo", contextOptions);
  await user.open(`/r/${room.code}`);
  await user.takeSeat();
  const { page } = user;
  const grid = page.getByRole("grid", { disabled: false });
  await grid.waitFor();
  await page.locator(".board").scrollIntoViewIfNeeded();
  return { user, page, room, box: () => grid.boundingBox() };
}
