/** Choosing a language, and two players who have different ones. */
import { expect, test } from "vitest";
import { readCatalogues } from "../../client/web/i18n/build/catalogues.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { hostDuel, reply } from "./playing-steps.ts";

const env = useEnvironment();
const { ar, de, ru, zh } = await readCatalogues();

/** The tags of the languages whose scripts the page has fetched. */
function fetchedLanguages({ page }) {
  return page.evaluate(() => {
    const names = performance.getEntriesByType("resource").map(({ name }) => name);
    const tags = names.map((name) => /\/(?:index|home)-[\w-]+\.?(\w*)\.js$/.exec(name)?.[1]);
    return [...new Set(tags.filter((tag) => tag !== undefined).map((tag) => tag || "en"))];
  });
}

test("de-AT gets German alone, and the switch overrides it for good", async () => {
  const user = await env.newUser("Ann", { locale: "de-AT", ...REDUCED_MOTION });
  const html = user.page.locator("html");
  await user.open("/");
  await user.button(de["computer.play"]).waitFor();
  expect([await user.page.title(), await fetchedLanguages(user)]).toEqual([de["app.name"], ["de"]]);

  await user.press(de["settings.title"]);
  await user.press(ar["language.name"]);
  await user.button(ar["computer.play"]).waitFor();
  await user.open("/");
  await user.button(ar["computer.play"]).waitFor();
  expect([await html.getAttribute("lang"), await html.getAttribute("dir")]).toEqual(["ar", "rtl"]);
  expect(await fetchedLanguages(user)).toEqual(["ar"]);
  await env.checkAccessibility(user);
});

test("in Arabic, A is still the left column, and a cell is typed on an Arabic keyboard", async () => {
  const room = await hostDuel(env);
  const user = await env.newUser("Ann", { locale: "ar", ...REDUCED_MOTION });
  await user.open(`/r/${room.code}`);
  await user.press(ar["invitation.take"]);
  await user.press(ar["placing.ready"]);
  const grid = user.page.locator('[role="grid"][data-input="aim"]');
  const leftOf = async (name) => (await grid.getByLabel(name, { exact: true }).boundingBox()).x;
  expect(await leftOf("A1")).toBeLessThan(await leftOf("B1"));

  const keyboard = await user.page.context().newCDPSession(user.page);
  async function type(...presses) {
    for (const [key, code] of presses) {
      await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key, code });
    }
    await user.page.keyboard.press("Enter");
  }
  await grid.locator('[tabindex="0"]').focus();
  // B1 is on the board and B12 is not, so this fires nothing.
  await type(["لا", "KeyB"], ["١", "Digit1"], ["٢", "Digit2"]);
  await type(["لا", "KeyB"], ["٣", "Digit3"]);
  await reply(room, "F6");
  expect(room.view.seats[0].shots).toMatchObject([{ row: 2, col: 1 }]);
});

test("strangers each read a set phrase in their own language", async () => {
  const sides = [];
  for (const [locale, words] of Object.entries({ ru, "zh-CN": zh })) {
    const user = await env.newUser("", { locale, ...REDUCED_MOTION });
    await user.open("/");
    await user.press(words["match.find"]);
    sides.push(user);
  }
  await sides[0].press(ru["phrase.goodLuck"]);
  const chat = sides[1].page.getByLabel(zh["chat.messages"], { exact: true });
  await chat.getByText(zh["phrase.goodLuck"]).waitFor();
  expect(await chat.textContent()).not.toContain(ru["phrase.goodLuck"]);
});
