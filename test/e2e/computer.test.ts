import { expect, test } from "vitest";
import { newOpponent } from "./playing-steps.ts";
import { useEnvironment } from "./environment.ts";
import { REDUCED_MOTION } from "./app-driver.ts";

const env = useEnvironment({ args: ["--bot-delay-ms", "0"] });
const PHONE = { ...REDUCED_MOTION, viewport: { width: 360, height: 640 } };
const TARGET = "Expert computer's fleet";

const codeOf = ({ page }) => page.url().slice(-8);

test("showing the computer's ships marks the hunt, and the rematch goes straight in", async () => {
  const ann = await env.newUser("Ann", PHONE);
  const { page } = ann;
  const shown = () => ann.cellsMarked(TARGET, "ship");
  await ann.open("/");
  await ann.showChoices("the computer");
  await page.getByLabel("Expert").check();
  await page.getByLabel("Game against the computer").selectOption({ label: "Hunt its fleet" });
  await page.getByText("Game options").click();
  await page.locator("details[open]").getByLabel("Board size").fill("5");
  await page.locator("details[open]").getByLabel("Ship lengths").fill("2");
  await ann.press("Play the computer");
  await ann.seesHeading("Your turn");
  expect(await page.getByLabel("Invitation link").count()).toBe(0);
  const watched = await newOpponent(env).watch(codeOf(ann));

  await ann.press("Show ships");
  await ann.sees("This game will be marked");
  await ann.press("Keep hunting");
  expect([await shown(), watched.view.seats[1].peeked]).toEqual([[], false]);
  await ann.press("Show ships");
  await ann.press("Yes, show them");
  await expect.poll(shown).toHaveLength(2);
  const ship = await shown();
  await watched.until(({ seats }) => seats[1].peeked);

  await page.reload();
  await expect.poll(shown).toEqual(ship);
  await ann.sees("Marked game");
  await env.checkAccessibility(ann);
  await ann.press("Hide ships");
  await expect.poll(shown).toEqual([]);
  await ann.press("Show ships");
  await expect.poll(shown).toEqual(ship);
  for (const cell of ship) {
    await ann.sees("Choose a cell to fire at.");
    await ann.choose(TARGET, cell);
    await ann.cell(TARGET, cell, "ship").waitFor({ state: "detached" });
  }
  await ann.sees("You sank the fleet in 2 shots. Marked game");

  await ann.press("Rematch");
  await ann.press("Ready");
  await ann.sees("You: 2 shots, ships shown");
  await ann.seesHeading("No winner");
  await ann.sees("A marked round does not count.");
});

test("a long wait for a stranger offers the computer, unless one has just been found", async () => {
  const ann = await env.newUser("Ann", PHONE);
  const { page } = ann;
  const offer = ann.button("Play the computer instead");
  let hasTicket = false;
  await page.routeWebSocket(/socket\.io/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      hasTicket ||= text.endsWith('[{"ok":true}]');
      // The news of a match is lost, so that the offer is taken after the match was made.
      if (!text.includes('"matched"')) socket.send(text);
    });
  });
  // The wait is real: a page whose clock jumps reconnects, and so hears of the match.
  async function waitLong() {
    await ann.open("/");
    hasTicket = false;
    await ann.press("Find an opponent");
    await expect.poll(() => hasTicket).toBe(true);
    expect(await offer.count()).toBe(0);
    await offer.waitFor();
  }

  await waitLong();
  await offer.click();
  await ann.sees("Medium · ready");

  await waitLong();
  const match = await newOpponent(env).quickMatch({ preset: "classic" });
  await offer.click();
  await ann.button("Ready").waitFor();
  expect(codeOf(ann)).toBe(match.code);
});
