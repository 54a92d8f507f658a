/** A game on a slow link, against the clock, and with a player who leaves. */
import { expect, test } from "vitest";
import { cellName } from "../../shared/game/cell.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import {
  announcements,
  hostDuel,
  joinAndPlace,
  newOpponent,
  PHONE,
  reply,
  SHIPS,
} from "./playing-steps.ts";

const env = useEnvironment({ args: ["--claim-seconds", "5"] });
const TARGET = "Bo's fleet";
const shotsOf = ({ view }, seat) => view.seats[seat].shots.map((shot) => cellName(shot, 6));

test("on a slow link every quick click of a hunt lands, and chat keeps its lines apart", async () => {
  const bo = await newOpponent(env).create({
    name: "Bo",
    seat: 0,
    rules: { preset: "hunt", size: 6 },
  });
  await bo.place({ ships: SHIPS });
  const ann = await env.newUserOnSlowLink("Ann", REDUCED_MOTION);
  const { page, link } = ann;
  await ann.open(`/r/${bo.code}`);
  await ann.takeSeat();
  await ann.seesHeading("Your turn");

  const cells = ["A3", "B3", "C3", "D3", "E3", "F3", "A5", "B5"];
  link.roundTripMs = 300;
  link.freeze();
  for (const cell of cells) await ann.choose(TARGET, cell);
  await ann.sees("Firing at A3… 7 more shots are waiting.");
  expect(await page.locator(".pending-shot").count()).toBe(8);
  link.thaw();
  await ann.cell(TARGET, "B5", "miss").waitFor();
  await expect.poll(() => shotsOf(bo, 1)).toEqual(cells);

  link.roundTripMs = 800;
  link.freeze();
  const message = page.getByRole("textbox", { name: "Message" });
  await message.pressSequentially("gl\noops\nyour move\n");
  await ann.sees("gl Sending…");
  await ann.press("Delete: oops");
  link.thaw();
  await message.fill("\u200b\u3164");
  await message.press("Enter");
  await ann.sees("That line has nothing visible in it.");
  await page.getByRole("list", { name: "Unsent messages" }).waitFor({ state: "detached" });
  await expect.poll(() => bo.view.chat.map(({ text }) => text)).toEqual(["gl", "your move"]);

  link.roundTripMs = 0;
  link.freeze();
  await message.fill("");
  await message.pressSequentially("one\ntwo\n");
  await ann.sees("two Waiting");
  link.cut();
  link.thaw();
  link.freeze();
  const reloaded = page.reload();
  await page.waitForRequest((request) => request.isNavigationRequest());
  link.thaw();
  await reloaded;
  await ann.button("Edit: two").waitFor();
  await env.checkAccessibility(ann);
  await ann.press("Edit: two");
  expect(await message.inputValue()).toBe("two");
});

test("a time-out fires what was aimed, and a shot that comes too late is called so", async () => {
  const bo = await hostDuel(env, { turnRule: "salvo", turnSeconds: 5 });
  const ann = await env.newUserOnSlowLink("Ann", REDUCED_MOTION);
  await joinAndPlace(ann, bo);
  ann.link.roundTripMs = 100;
  await ann.choose(TARGET, "F6");
  await ann.sees("Time was running out, so your aim was fired.");
  await bo.until((view) => view.turn === view.you);
  expect(bo.view.seats[0].shots).toMatchObject([{ row: 5, col: 5, auto: false }, { auto: false }]);

  await ann.seesHeading("Bo's turn");
  await reply(bo, ...["F1", "F2"].slice(0, bo.view.shotsDue));
  await ann.seesHeading("Your turn");
  ann.link.freeze();
  await ann.choose(
    TARGET,
    ["F5", "F4"].find((cell) => !shotsOf(bo, 0).includes(cell)),
  );
  await bo.until((view) => view.seats[0].missedTurns === 1);
  ann.link.thaw();
  await ann.sees(/^Too late for .*: the clock had fired for you\.$/);
  await ann.sees("Missed 1 of 3");
});

test("a host frees the seat of a guest who left, and ends the game when the next one leaves", async () => {
  const ann = await env.newUser("Ann", { ...PHONE, ...REDUCED_MOTION });
  const code = (await ann.openRoom("Duel a friend")).slice(-8);
  const statuses = await ann.page.locator(".players").evaluateHandle((players) => {
    const seen = [];
    const note = () => seen.push(players.textContent);
    new globalThis.MutationObserver(note).observe(players, { subtree: true, childList: true });
    return seen;
  });
  const cy = await newOpponent(env).join(code, { name: "Cy" });
  await ann.sees("Online · placing");
  expect((await statuses.jsonValue()).join()).not.toContain("Offline");
  await ann.press("Mute");
  await cy.leave();
  await ann.sees(/Cy is offline\..* call the game off/);
  await env.checkAccessibility(ann);
  await ann.press("Free the seat");
  await ann.press("Yes, free the seat");
  await ann.page.getByLabel("Invitation link").waitFor();
  await ann.sees("Say hello.");

  const bo = await newOpponent(env).join(code, { name: "Bo" });
  await bo.place({ random: true });
  await ann.press("Ready");
  await ann.seesHeading("Your turn");
  await ann.cell(TARGET, "A1").tap();
  await bo.leave();
  await ann.cell(TARGET, "A1").tap();
  await ann.sees(/Bo is offline\. In 0:0\d you can end the game with no winner\./);
  await ann.press("End the game");
  await expect
    .poll(async () => (await announcements(ann)).slice(-2))
    .toEqual([
      "Bo is offline. You can end the game with no winner, or keep waiting.",
      "Game over, with no winner: a player left.",
    ]);
});

test("the result's code is not asked for during an outage, and shows after it", async () => {
  const bo = await hostDuel(env);
  const guest = await newOpponent(env).join(bo.code);
  await guest.place({ ships: SHIPS });
  const cy = await env.newUserOnSlowLink("Cy");
  const { page } = cy;
  // The page's 3 s wait before that download ends when the test says so.
  await page.addInitScript(`{
    const start = setTimeout;
    window.waits = [];
    window.setTimeout = (run, ms) => (ms === 3000 ? waits.push(run) && 0 : start(run, ms));
    window.endWaits = () => {
      window.setTimeout = start;
      waits.forEach((run) => run());
      return new Promise(requestAnimationFrame);
    };
  }`);
  await cy.open(`/r/${bo.code}/watch`);
  await page.waitForFunction(() => globalThis.waits.length > 0);
  await page.route(/assets/, (route) => route.abort());
  cy.link.cut();
  cy.link.freeze();
  await cy.seesConnection("lost");
  await page.evaluate("endWaits()");
  await page.unrouteAll();
  cy.link.thaw();
  await guest.resign();
  await cy.seesHeading("Bo won");
});
