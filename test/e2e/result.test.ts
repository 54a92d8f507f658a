import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { commitmentOf } from "../../shared/game/commitment.ts";
import { cell, ship, SMALL_FLEET, SMALL_RULES } from "../shared/scenes.ts";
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

const pathOf = ({ page }) => new URL(page.url()).pathname;

test("a hunt closed to spectators is verified, replayed, reviewed, saved, and compared with its rematch", async () => {
  const [ann, bo] = [newClient(), await env.newUser("Bo")];
  const { page } = bo;
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const reviewFiles = () => fetched.filter((url) => url.includes("/assets/review"));
  const first = await ann.create({ name: "Ann", rules: HUNT, watchable: false });
  await first.place({ ships: SMALL_FLEET });
  // The invitation asks for a preview, which a closed room refuses.
  env.allowConsoleError(new RegExp(`403.*/api/rooms/${first.code}`));
  await bo.open(`/r/${first.code}`);
  await bo.takeSeat();
  for (const [name, mark] of Object.entries({ E5: "miss", A1: "hit", B1: "sunk", A3: "sunk" })) {
    await bo.choose("Ann's fleet", name);
    await bo.cell("Ann's fleet", name, mark).waitFor();
  }
  await bo.sees("You sank the fleet in 4 shots.");
  await page.reload();
  await page.getByText("Fair play verified", { exact: true }).click();
  await bo.sees("cannot show that the server kept a fleet secret");

  await bo.press("Replay");
  await bo.sees("Before the first shot.");
  expect(await bo.cellsMarked("Ann's fleet", "ship")).toEqual(["A1", "B1", "A3"]);
  await page.keyboard.press("ArrowRight");
  await bo.sees("You fired at E5: miss.");
  await bo.press("Next shot");
  await bo.cell("Ann's fleet", "A1", "hit").waitFor();
  await page.getByRole("slider").fill("3");
  await bo.sees("You fired at B1: sunk the Patrol Boat.");
  await page.keyboard.press("ArrowLeft");
  await bo.press("Play");
  await bo.sees("Shot 4 of 4");

  expect(reviewFiles()).toEqual([]);
  await bo.press("Review");
  // Only the ship of 1 is left, in any of 22 cells.
  await bo.sees("Best shot: the chance of a ship at A3 was 4.5%.");
  expect(reviewFiles()).toContainEqual(expect.stringContaining("review-worker"));
  await bo.sees(/You Accuracy \d+% Luck \+2\.\d/);
  await page.getByRole("img", { name: /^Chart/ }).click({ position: { x: 5, y: 50 } });
  await bo.sees("Shot 1 of 4");
  await bo.sees(/Chosen E5 [\d.]+% chance/);
  await bo.sees(/Best [B-D][2-4] [\d.]+% chance/);
  await expect.poll(() => page.locator(".heat text").count()).toBe(24);
  await bo.press("2 Best");
  await bo.sees("Shot 3 of 4");
  await env.checkAccessibility(bo);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    bo.press("Download the record"),
  ]);
  expect(file.suggestedFilename()).toBe(`battleship-${first.code}.json`);
  expect(JSON.parse(readFileSync(await file.path(), "utf8"))).toEqual(await first.record());

  await first.rematch();
  await bo.sees("Ann wants a rematch.");
  await bo.press("Accept rematch");
  await bo.press("Ready");
  const second = await ann.join((await first.until((view) => view.next !== null)).next);
  const targets = await bo.cellsMarked("Your fleet", "ship");
  await fire(second, ...targets);
  await bo.seesHeading("Ann won");
  await bo.sees("Ann took the two rounds by 1 shot.");
  await bo.press("Rematch");
  await bo.sees("Waiting for Ann to accept.");
  await env.checkAccessibility(bo);

  await page.goBack();
  await page.getByRole("link", { name: "Go to the rematch" }).waitFor();
  await bo.press("Replay");
  await bo.sees("Shot 0 of 4");
  expect(pathOf(bo)).toBe(`/r/${first.code}`);
});

/** Passes each message of the server through `server.rewrite` on its way to the page. */
async function interceptMessages({ page }) {
  const server = { rewrite: (text) => text, hangUp: () => Promise.resolve() };
  await page.routeWebSocket(/socket\.io/, (socket) => {
    server.hangUp = () => socket.close();
    socket.connectToServer().onMessage((text) => socket.send(server.rewrite(text)));
  });
  return server;
}

test("a server that lies is noticed, even if it corrects its answer on a reconnection or a reload", async () => {
  const cy = await env.newUser("Cy");
  const server = await interceptMessages(cy);
  async function watchNewHunt() {
    const hunt = await startHunt();
    await cy.open(`/r/${hunt.hider.code}/watch`);
    await cy.board("Ann's fleet").waitFor();
    return hunt;
  }

  const lied = await watchNewHunt();
  server.rewrite = (text) => text.replace('["hit"', '["miss"');
  await fire(lied.hunter, "A1");
  await lied.hunter.resign();
  await cy.sees('The shot at A1 was answered "miss", but the truth is "hit".');
  await cy.page.reload();
  await cy.sees(`The server answered "miss" to the shot at A1 on Ann's fleet`);
  await env.checkAccessibility(cy);

  const reconnected = await watchNewHunt();
  await fire(reconnected.hunter, "B1");
  await cy.cell("Ann's fleet", "B1", "miss").waitFor();
  await server.hangUp();
  await cy.cell("Ann's fleet", "B1", "hit").waitFor();
  await reconnected.hunter.resign();
  await cy.sees(`The server answered "miss" to the shot at B1 on Ann's fleet`);

  // The forged game agrees with itself: only the commitment seen earlier gives it away.
  const { hider, hunter } = await watchNewHunt();
  await cy.page.goto("about:blank");
  await hunter.resign();
  const { ships, salt, commitment } = hunter.view.seats[0];
  const moved = [ship("A1", "E", 2), ship("E5", "E", 1)];
  server.rewrite = (text) =>
    text
      .replace(JSON.stringify(ships), JSON.stringify(moved))
      .replace(commitment, commitmentOf(hider.code, 0, { ships: moved, salt }));
  await cy.page.goBack();
  await cy.cell("Ann's fleet", "E5", "ship").waitFor();
  await cy.sees("The server changed the commitment of Ann's fleet");
});
