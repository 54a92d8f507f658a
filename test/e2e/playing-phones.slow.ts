/** What is in sight on small screens, by geometry. */
import { expect, onTestFinished, test } from "vitest";
import { REDUCED_MOTION } from "./app-driver.ts";
import { hideFleet } from "./board-setup.ts";
import { useEnvironment } from "./environment.ts";
import { hostDuel, joinAndPlace, PHONE, reply } from "./playing-steps.ts";

const env = useEnvironment();
const WIDE_NAME = "W".repeat(24);
const SCREENS = [
  { width: 320, height: 568 },
  { width: 375, height: 600 },
  { width: 568, height: 320 },
  { width: 667, height: 375 },
];

/** Whether a match is wholly in the visual viewport, with nothing over its middle or its corners. */
function isInSight(locator) {
  return locator.evaluateAll((elements) =>
    elements.some((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const { offsetTop, offsetLeft, width, height } = globalThis.visualViewport;
      const points = [
        [left + 3, top + 3],
        [(left + right) / 2, (top + bottom) / 2],
        [right - 3, bottom - 3],
      ];
      return (
        left >= offsetLeft &&
        right <= offsetLeft + width &&
        top >= offsetTop &&
        bottom <= offsetTop + height &&
        element.scrollWidth <= element.clientWidth + 1 &&
        points.every(([x, y]) => element.contains(element.ownerDocument.elementFromPoint(x, y)))
      );
    }),
  );
}

async function expectInSight({ page }, parts) {
  for (const [name, part] of Object.entries(parts)) {
    const message = `${name} at ${JSON.stringify(page.viewportSize())}`;
    await expect.poll(() => isInSight(part), { message }).toBe(true);
  }
  expect(await page.locator("html").evaluate((e) => e.scrollWidth - e.clientWidth)).toBe(0);
}

const headline = ({ page }, hasText) => page.locator("h1, .status-bar strong", { hasText });
const clock = ({ page }) => page.locator('[role="timer"]');

test("a phone keeps the turn, the clock, Fire and the result in sight", async () => {
  const bo = await hostDuel(env, { turnSeconds: 600, turnRule: "salvo" }, WIDE_NAME);
  const ann = await env.newUser("Ann", { ...PHONE, ...REDUCED_MOTION });
  const cy = await env.newUser("Cy", { ...PHONE, ...REDUCED_MOTION });
  const { page } = ann;
  const target = `${WIDE_NAME}'s fleet`;
  await joinAndPlace(ann, bo, "tap");
  await cy.open(`/r/${bo.code}/watch`);
  for (const cell of ["A1", "B1"]) await ann.cell(target, cell).tap();
  await ann.button("Fire the salvo").tap();
  await page.setViewportSize(SCREENS[0]);
  await expectInSight(ann, { turn: headline(ann, "'s turn") });
  await reply(bo, "F6");
  await ann.sees("You fired at A1: hit; B1: sunk the Patrol Boat.");

  for (const screen of SCREENS) {
    await Promise.all([ann, cy].map((user) => user.page.setViewportSize(screen)));
    await page.evaluate("scrollTo(0, 0)");
    await bo.chat(`Hurry up at ${screen.width}`);
    const state = { turn: headline(ann, "Your turn"), clock: clock(ann) };
    await expectInSight(ann, {
      toast: page.getByRole("button", { name: `Hurry up at ${screen.width}` }),
      board: ann.board(target),
      fire: ann.button("Fire the salvo"),
      ...state,
    });
    await expectInSight(cy, {
      first: cy.board("Ann's fleet"),
      second: cy.board(target),
      turn: headline(cy, "Ann's turn"),
      clock: clock(cy),
    });
    const message = page.getByRole("textbox", { name: "Message" });
    await message.tap();
    await expectInSight(ann, { message, ...state });
  }

  // Like an on-screen keyboard, a pinch leaves only a part of the layout viewport in sight.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.synthesizePinchGesture", { x: 600, y: 350, scaleFactor: 2 });
  expect(await page.evaluate("visualViewport.offsetTop")).toBeGreaterThan(50);
  await expectInSight(ann, { turn: headline(ann, "Your turn"), clock: clock(ann) });
  await bo.resign();
  await expectInSight(ann, { result: headline(ann, "You won") });
});

test("the whole of a 100 by 100 board fills its space, with its rulers and its latest shot", async () => {
  const hunt = await hideFleet(env.url, { size: 100 }, { random: true });
  onTestFinished(hunt.close);
  await (await hunt.seatHunter()).fire({ row: 99, col: 99 });
  const cy = await env.newUser("Cy", { ...PHONE, ...REDUCED_MOTION });
  await cy.open(`/r/${hunt.room.code}/watch`);
  await cy.page.locator('[data-shape="searched-cell"], [data-shape="hit-cell"]').waitFor();
  const boxOf = (selector) => cy.page.locator(selector).boundingBox();

  expect((await boxOf(".board-grid")).width).toBeGreaterThan((await boxOf(".fleet")).width - 36);
  expect((await boxOf(".board-latest")).width).toBeGreaterThan(16);
  await expectInSight(cy, { board: cy.board("Ada's fleet") });
  for (const label of await cy.page.locator(".board-ruler > span").all()) {
    const isWhole = await label.evaluate((span) => {
      const [inner, outer] = [span, span.parentElement].map((e) => e.getBoundingClientRect());
      return (
        inner.left >= outer.left &&
        inner.right <= outer.right &&
        inner.top >= outer.top &&
        inner.bottom <= outer.bottom
      );
    });
    expect(isWhole, await label.textContent()).toBe(true);
  }
});
