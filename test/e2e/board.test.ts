/** The board, the settings, and the weight of the first load. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { middleOfView, touch } from "./board-setup.ts";
import { huntInBrowser, startHunt } from "./board-steps.ts";
import { useEnvironment } from "./environment.ts";
import { hostDuel } from "./playing-steps.ts";

const env = useEnvironment({ args: ["--rate-limits", "off"] });

const LONG_TIMEOUT = { timeout: 15_000 };

function focusedCell(page) {
  return page.locator(":focus").getAttribute("aria-label");
}

const LANGUAGES = readdirSync("client/web/i18n/messages").map((file) => file.replace(".ts", ""));

/** Of the language's own copy, if the script has any text. */
function gzippedBytes(url, tag) {
  const english = `dist/web${new URL(url).pathname}`;
  const copy = english.replace(/js$/, `${tag}.js`);
  return gzipSync(readFileSync(existsSync(copy) ? copy : english)).length;
}

/** Runs in the page. What has not arrived when a screen shows is not part of its load. */
function noteScriptsAtEachHeading() {
  const { document, MutationObserver } = globalThis;
  let shown;
  new MutationObserver(() => {
    const heading = document.querySelector("h1")?.textContent;
    if (!heading || heading === shown) return;
    shown = heading;
    const urls = performance.getEntriesByType("resource").map(({ name }) => name);
    globalThis.scriptsAtLastHeading = urls.filter((url) => url.endsWith(".js"));
  }).observe(document, { childList: true, subtree: true });
}

test("the first load fetches at most 80 KB of gzipped JavaScript in any language", async ({
  annotate,
}) => {
  const { room } = await startHunt(env, {});
  const ended = await startHunt(env, {});
  await (await ended.seatHunter()).resign();
  const screens = {
    home: (user) => user.open("/"),
    watching: (user) => user.open(`/r/${room.code}/watch`),
    result: (user) => user.open(`/r/${ended.room.code}/watch`),
    async placing(user) {
      const duel = await hostDuel(env);
      await user.open(`/r/${duel.code}`);
      await user.takeSeat();
      await user.seesHeading("Place your fleet");
    },
  };
  for (const [screen, open] of Object.entries(screens)) {
    const user = await env.newUser("Cy");
    const { page } = user;
    await page.addInitScript(noteScriptsAtEachHeading);
    // It is fetched once the page is idle, as it may be on the invitation.
    await page.route(/assets\/releases-.*js/, () => undefined);
    await open(user);
    await page.getByRole("heading", { level: 1 }).waitFor();
    const scripts = await page.evaluate("scriptsAtLastHeading");
    const sums = LANGUAGES.map((tag) =>
      scripts.reduce((sum, url) => sum + gzippedBytes(url, tag), 0),
    );
    await annotate(`${screen}: ${LANGUAGES.map((tag, at) => `${tag} ${sums[at]}`).join(", ")}`);
    expect(Math.min(...sums), screen).toBeGreaterThan(20_000);
    expect.soft(Math.max(...sums), screen).toBeLessThanOrEqual(80_000);
  }
});

test("an invitation link whose code cannot be loaded offers a reload", async () => {
  const ann = await env.newUser("Ann");
  env.allowConsoleError(/ERR_FAILED.*assets\/share-links/);
  await ann.page.route(/assets\/share-links/, (route) => route.abort());
  await ann.open("/");
  await ann.press("Duel a friend");
  await ann.seesHeading("Place your fleet");
  await ann.page.getByRole("alert").filter({ hasText: "You may be offline" }).waitFor();

  await ann.page.unrouteAll();
  await Promise.all([ann.page.waitForEvent("load"), ann.press("Reload the page")]);
  await expect.poll(() => ann.page.locator(".invitation-link input").inputValue()).toContain("/r/");
});

test("the licences of the bundled libraries are served", async () => {
  const read = async (name) => (await fetch(`${env.url}/${name}`)).text();
  const licenses = await read("licenses.md");
  expect(licenses).toMatch(/## preact - .*\s+The MIT License/);
  const withoutText = [...licenses.matchAll(/^## .*\((.+)\)\s*(?=^## |$(?![^]))/gm)];
  expect(withoutText.map(([, license]) => license)).toEqual(["Apache-2.0"]);
  expect(await read("Apache-2.0.txt")).toMatch(/Apache License\s+Version 2\.0/);
});

test("settings rename the cells and change the theme, and outlast a reload", async () => {
  const { user, page } = await huntInBrowser(env, 5);
  const cell = page.getByRole("gridcell").nth(13);
  const paper = () => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
  expect(await cell.getAttribute("aria-label")).toBe("D3");
  await cell.hover();
  await expect
    .poll(() => page.locator(".board mark").allTextContents(), LONG_TIMEOUT)
    .toEqual(["D", "3"]);
  const lightPaper = await paper();

  await user.press("Settings");
  await env.checkAccessibility(user);
  await page.getByRole("radio", { name: /^Numbers/ }).check();
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await focusedCell(page)).toBe("Settings");
  expect(await cell.getAttribute("aria-label")).toBe("row 2, column 3");

  await page.reload();
  expect(await cell.getAttribute("aria-label")).toBe("row 2, column 3");
  expect(await page.locator(".board-ruler").allTextContents()).toEqual(["01234", "01234"]);
  expect(await paper()).not.toBe(lightPaper);
});

test("only a shot that arrives live is animated, and none under reduced motion", async () => {
  const hunter = await (await startHunt(env, { size: 5 })).seatHunter();
  await hunter.fire({ row: 0, col: 0 });
  const { page } = await env.newUser("Cy");
  await page.addInitScript(`{
    window.effects = new Set();
    new MutationObserver(() => {
      for (const effect of document.querySelectorAll("[data-effect]")) effects.add(effect);
    }).observe(document, { subtree: true, childList: true });
  }`);
  await page.goto(`/r/${hunter.code}/watch`);
  const sees = (name: string) => page.getByRole("gridcell", { name }).waitFor();
  await sees("A1, miss");

  for (const [col, name] of [
    [3, "D1, miss"],
    [1, "B1, hit"],
    [2, "C1, sunk"],
  ] as const) {
    await hunter.fire({ row: 0, col });
    await sees(name);
  }
  await page.emulateMedia({ reducedMotion: "reduce" });
  await hunter.fire({ row: 0, col: 4 });
  await sees("E1, miss");
  const effects = await page.evaluate("[...effects].map((effect) => effect.dataset.effect)");
  expect(effects).toEqual(["splash", "blast", "sinking"]);
});

test("on a phone a tap on tiny cells zooms in, and neither a pinch nor a pan fires", async () => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const { page, room, box } = await huntInBrowser(env, 100, phone);
  const { x, y } = await middleOfView(page);
  const width = async () => (await box()).width;

  await page.touchscreen.tap(x, y);
  await expect.poll(width, LONG_TIMEOUT).toBeGreaterThan(2500);
  const tapped = await width();
  const fingers = (gap) => [
    { x: x - gap, y },
    { x: x + gap, y },
  ];
  await touch(page, [100, 80, 60, 50].map(fingers));
  await expect.poll(async () => (await width()) / tapped, LONG_TIMEOUT).toBeCloseTo(0.5, 1);

  const before = await box();
  await touch(
    page,
    [0, 30, 60, 90].map((by) => [{ x: x - by, y }]),
  );
  await expect.poll(async () => (await box()).x, LONG_TIMEOUT).toBeLessThan(before.x - 30);

  await page.locator('[role="grid"] [tabindex="0"]').press("Control+End");
  await page.keyboard.press("Enter");
  const { seats } = await room.until((view) => view.seats[1].shots.length > 0);
  expect(seats[1].shots).toMatchObject([{ row: 99, col: 99 }]);
});
