/** The page under a browser's own translation. */
import { expect, test } from "vitest";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { hostDuel, joinAndPlace, reply } from "./playing-steps.ts";

const env = useEnvironment();

/** Replaces each text node with two nested `<font>` elements, as Chrome does, and keeps its words. */
function simulateTranslator() {
  const { document, MutationObserver, NodeFilter } = globalThis;
  new MutationObserver(() => {
    if (!document.body) return;
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font")) continue;
      const [outer, inner] = [document.createElement("font"), document.createElement("font")];
      inner.textContent = text.data;
      outer.append(inner);
      text.replaceWith(outer);
    }
  }).observe(document, { childList: true, subtree: true });
}

test("a translated page shows the same words as a plain one, through a whole game", async () => {
  const translated = await env.newUser("Ann", REDUCED_MOTION);
  await translated.page.addInitScript(simulateTranslator);
  const plain = await env.newUser("Ann", REDUCED_MOTION);
  const games = await Promise.all(
    [translated, plain].map(async (user) => ({ user, bo: await hostDuel(env) })),
  );
  const wordsOf = ({ page }) => page.locator("main").textContent();

  /** Takes a step in both games, and compares all of their text. */
  async function inBoth(step) {
    await Promise.all(games.map(({ user, bo }) => step(user, bo)));
    await expect
      .poll(async () => {
        const [seen, expected] = await Promise.all([translated, plain].map(wordsOf));
        return seen === expected || { seen, expected };
      })
      .toBe(true);
  }

  await inBoth((user, bo) => joinAndPlace(user, bo));
  for (const [shot, answer] of [
    ["A1", "F6"],
    ["B1", "A1"],
  ]) {
    await inBoth(async (user) => {
      await user.choose("Bo's fleet", shot);
      await user.seesHeading("Bo's turn");
    });
    await inBoth(async (user, bo) => {
      await bo.chat(`After ${shot}`);
      await reply(bo, answer);
      await user.seesHeading("Your turn");
    });
  }
  expect(await translated.page.locator(".turn").textContent()).toBe(
    "Your turnBo fired at A1: hit.",
  );
  expect(await translated.page.locator(".turn font font").count()).toBe(2);

  await inBoth(async (user, bo) => {
    await user.choose("Bo's fleet", "D4");
    await user.seesHeading("You won");
    await bo.rematch();
    await user.sees("Bo wants a rematch.");
  });
  await inBoth(async (user) => {
    await user.press("Review");
    await user.press("Next shot");
    await user.sees("Chosen A1");
    await user.press("To the end");
    await user.sees("Chosen D4");
  });
});
