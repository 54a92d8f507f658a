import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { cell, SMALL_FLEET, SMALL_RULES } from "../shared/scenes.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment({ args: ["--claim-seconds", "1"] });
const HUNT = { ...SMALL_RULES, mode: "hunt" } as const;
const [SHORT_HUNT, LONG_HUNT] = [
  ["A1", "B1", "A3"],
  ["E5", "E4", "A1", "B1", "A3"],
];
const [PORTRAIT, LANDSCAPE] = [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
];

function newClient() {
  const client = connect(env.url, { secret: newSecret() });
  onTestFinished(() => client.close());
  return client;
}

/** Two SDK clients, the first of which has seat 0. */
async function openGame(rules, name?) {
  const clients = [newClient(), newClient()];
  const first = await clients[0].create({ name, rules });
  return { clients, rooms: [first, await clients[1].join(first.code, { name })] };
}

async function fire(room, names) {
  for (const name of names) {
    await room.until((view) => view.turn === view.you);
    await room.fire(cell(name));
  }
}

async function playHunt([hider, hunter], names) {
  await hider.place({ ships: SMALL_FLEET });
  await fire(hunter, names);
}

/** Gives the rematch's rooms, by seat. */
async function rematch(clients, rooms) {
  for (const room of rooms) await room.rematch();
  const next = await Promise.all(clients.map((client) => client.join(rooms[1].view.next)));
  return next.toSorted((a, b) => a.view.you - b.view.you);
}

/** Whether the headline is wholly in the viewport, with nothing over it. */
function isHeadlineInSight({ page }) {
  return page.locator(".result h1").evaluate((heading) => {
    const { left, top, bottom } = heading.getBoundingClientRect();
    const isOnTop = (y) => heading.contains(heading.ownerDocument.elementFromPoint(left + 4, y));
    return isOnTop(top + 2) && isOnTop(bottom - 2);
  });
}

/** The texts of the result, replay and review that leave their card or lie over another text. */
function misplacedTexts({ page }) {
  return page
    .locator(".result, .result-tools, .replay, .score, .review-panel")
    .evaluateAll((cards) =>
      cards.flatMap((card) => {
        const bounds = card.getBoundingClientRect();
        const texts = [...card.querySelectorAll("*")]
          .filter((each) => each.checkVisibility() && !each.closest(".visually-hidden"))
          .flatMap((each) => [...each.childNodes].filter((node) => node.nodeName === "#text"))
          .flatMap((node) => {
            const range = card.ownerDocument.createRange();
            range.selectNode(node);
            return [...range.getClientRects()].map((box) => ({ node, box }));
          });
        const middle = (box) => box.top + box.height / 2;
        const overprints = (a, b) =>
          a.left < b.right - 1 && b.left < a.right - 1 && middle(a) > b.top && middle(a) < b.bottom;
        return texts
          .filter(
            ({ node, box }) =>
              node.data.trim() &&
              (box.left < bounds.left ||
                box.right > bounds.right ||
                texts.some((other) => other.node !== node && overprints(box, other.box))),
          )
          .map(({ node }) => node.data);
      }),
    );
}

async function expectTidy(user) {
  expect(await misplacedTexts(user)).toEqual([]);
  const overflow = await user.page.locator("html").evaluate((e) => e.scrollWidth - e.clientWidth);
  expect(overflow, "pixels of sideways scrolling").toBe(0);
}

test("unnamed hunters' match has its true winner, and a third hunt starts a new one", async () => {
  const { clients, rooms } = await openGame(HUNT);
  await playHunt(rooms, SHORT_HUNT);
  const second = await rematch(clients, rooms);
  await playHunt(second, LONG_HUNT);
  const cy = await env.newUser("Cy", { viewport: PORTRAIT, ...REDUCED_MOTION });
  await cy.open(`/r/${second[0].code}/watch`);
  await cy.seesHeading("Player 1 won");
  await cy.sees("Player 1: 3 shots");
  await cy.sees("Player 2: 5 shots");
  await expectTidy(cy);

  const third = await rematch(clients, second);
  await playHunt(third, SHORT_HUNT);
  await cy.sees("Round 1 of a new match");
  expect(await cy.page.getByText("the two rounds").count()).toBe(0);

  const fourth = await rematch(clients, third);
  await fourth[0].place({ ships: SMALL_FLEET });
  await fourth[0].resign();
  await cy.seesHeading("Player 2 won");
  await cy.sees("Player 1 forfeited a round, and with it the match.");
});

test.each([PORTRAIT, LANDSCAPE])(
  "at %j the result comes into sight, and long names fit",
  async (viewport) => {
    const { rooms } = await openGame(SMALL_RULES, "W".repeat(24));
    for (const room of rooms) await room.place({ ships: SMALL_FLEET });
    const cy = await env.newUser("Cy", { viewport, ...REDUCED_MOTION });
    await cy.open(`/r/${rooms[0].code}/watch`);
    await cy.seesHeading(`${"W".repeat(24)} (1)'s turn`);
    for (const number of ["(1)", "(2)"]) {
      const shown = cy.page.locator(".players").getByText(number, { exact: true });
      const [part, whole] = [shown, cy.page.locator(".player-words", { hasText: number })];
      const [inner, outer] = [await part.boundingBox(), await whole.boundingBox()];
      expect(inner.x + inner.width).toBeLessThanOrEqual(outer.x + outer.width + 1);
    }
    await cy.press("Share");
    await cy.press("Close");
    await Promise.all([fire(rooms[0], SHORT_HUNT), fire(rooms[1], ["E5", "A1"])]);
    await cy.sees("sank the fleet in 3 shots.");
    await expect.poll(() => isHeadlineInSight(cy)).toBe(true);
    await rooms[1].rematch();
    await cy.sees("wants a rematch.");
    await cy.press("Review");
    await cy.press("To the end");
    await cy.sees(/Accuracy \d+%/);
    await expectTidy(cy);
  },
);

test("a game that is claimed with no clock has no winner, and is verified and replayed", async () => {
  const { rooms } = await openGame(HUNT);
  const cy = await env.newUser("Cy", { viewport: PORTRAIT, ...REDUCED_MOTION });
  await cy.open(`/r/${rooms[0].code}/watch`);
  await playHunt(rooms, []);
  await cy.board("Player 1's fleet").waitFor();
  await fire(rooms[1], ["A1"]);
  await rooms[1].leave();
  await expect.poll(() => rooms[0].claim().then(() => true), { interval: 500 }).toBe(true);
  await cy.seesHeading("No winner");
  await cy.sees("Fair play verified");
  await cy.press("Replay");
  await cy.press("To the end");
  await cy.sees("Player 2 fired at A1: hit.");
});

test("an offer survives a double tap and can be withdrawn, and a click leaves the replay its keys", async () => {
  const [ann, bo] = [
    newClient(),
    await env.newUser("Bo", { viewport: PORTRAIT, ...REDUCED_MOTION }),
  ];
  const { page } = bo;
  const hider = await ann.create({ name: "Ann", rules: { ...HUNT, turnSeconds: 600 } });
  await hider.place({ ships: SMALL_FLEET });
  await bo.open(`/r/${hider.code}`);
  await bo.takeSeat();
  for (const [name, mark] of Object.entries({ A1: "hit", B1: "sunk", A3: "sunk" })) {
    await bo.choose("Ann's fleet", name);
    await bo.cell("Ann's fleet", name, mark).waitFor();
  }

  await bo.press("Replay");
  await bo.cell("Ann's fleet", "C3").click();
  await page.keyboard.press("ArrowRight");
  await bo.sees("Shot 1 of 3");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await bo.cell("Ann's fleet", "D3").and(page.locator(":focus")).waitFor();
  await bo.sees("Shot 1 of 3");

  await bo.button("Rematch").dblclick({ delay: 100 });
  await hider.until((view) => view.seats[1].wantsRematch);
  await bo.button("Withdraw the offer").waitFor();
  await env.checkAccessibility(bo);
  await bo.press("Withdraw the offer");
  await hider.until((view) => !view.seats[1].wantsRematch);

  await hider.rematch();
  await hider.leave();
  await bo.sees("Ann asked for a rematch, but has gone offline.");
  await bo.press("Accept rematch");
  await bo.button("Ready").waitFor();
  const { next } = await ann.preview(hider.code);
  expect((await ann.preview(next)).waitForBoth).toBe(true);
});
