/** Chains of rematches, and a result whose parts cannot be loaded. */
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { cell, SMALL_FLEET, SMALL_RULES } from "../shared/scenes.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment();
const HUNT = { ...SMALL_RULES, mode: "hunt" } as const;

function newClient() {
  const client = connect(env.url, { secret: newSecret() });
  onTestFinished(() => client.close());
  return client;
}

/** Ann hides and Bo hunts, both through the SDK. */
async function startHunt() {
  const [ann, bo] = [newClient(), newClient()];
  const hider = await ann.create({ name: "Ann", rules: HUNT });
  const hunter = await bo.join(hider.code, { name: "Bo" });
  await hider.place({ ships: SMALL_FLEET });
  return { ann, bo, hider, hunter };
}

async function fire(room, ...names) {
  await room.until((view) => view.turn === view.you);
  for (const name of names) await room.fire(cell(name));
}

async function agreeOnRematch(...rooms) {
  for (const room of rooms) await room.rematch();
  return rooms.at(-1).view.next;
}

const pathOf = ({ page }) => new URL(page.url()).pathname;

test("a spectator follows a chain of rematches, and an old link keeps its own game", async () => {
  const { ann, bo, hider, hunter } = await startHunt();
  const cy = await env.newUser("Cy");
  const { page } = cy;
  await cy.open(`/r/${hider.code}/watch`);
  await cy.board("Ann's fleet").waitFor();
  await hunter.resign();
  await cy.sees("Bo resigned.");
  await page.reload();
  await cy.sees("If they play again, you will follow.");
  const second = await agreeOnRematch(hider, hunter);
  await cy.board("Bo's fleet").waitFor();
  expect(pathOf(cy)).toBe(`/r/${second}/watch`);

  // Two more games begin while the page is away.
  await page.goto("about:blank");
  let latest = second;
  for (let games = 0; games < 2; games++) {
    const rooms = [await ann.join(latest), await bo.join(latest)];
    await rooms[0].resign();
    latest = await agreeOnRematch(...rooms);
  }
  await page.goBack();
  await page.waitForURL(`**/r/${latest}/watch`);
  await page.goBack();
  await cy.seesHeading("Game called off");
  await env.checkAccessibility(cy);

  const latecomer = await env.newUser("Di");
  await latecomer.open(`/r/${hider.code}/watch`);
  await latecomer.sees("You arrived after the end, so this browser could not check the game");
  await latecomer.page.getByRole("link", { name: "Watch the rematch" }).waitFor();
  expect(pathOf(latecomer)).toBe(`/r/${hider.code}/watch`);
});

test("a replay or a review that cannot be loaded says so, and can be retried", async () => {
  const { hunter } = await startHunt();
  await fire(hunter, "A1", "B1", "A3");
  const cy = await env.newUser("Cy", { viewport: { width: 360, height: 640 } });
  env.allowConsoleError(/ERR_FAILED.*replay/);
  await cy.page.route(/assets\/replay.*\.js/, (route) => route.abort());
  await cy.open(`/r/${hunter.code}/watch`);
  await cy.press("Replay");
  await cy.sees("The replay could not be loaded.");
  await cy.page.unrouteAll();
  await Promise.all([cy.page.waitForEvent("load"), cy.press("Reload the page")]);
  await cy.press("Replay");
  await cy.press("To the end");
  await cy.sees("Bo fired at A3: sunk a ship of 1.");
  await env.checkAccessibility(cy);

  await cy.page.route(/review-worker/, (route) => route.abort());
  await cy.press("Review");
  await cy.sees("The review could not be worked out.");
  await cy.page.unrouteAll();
  await cy.press("Try again");
  await cy.sees(/Bo Accuracy \d+%/);
  await cy.sees("Chosen A3 4.3% chance");
  await env.checkAccessibility(cy);
});
