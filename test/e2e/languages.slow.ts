/**
 * Every screen at 320 px, in each language and in a pseudo-locale.
 * With `SCREENSHOTS=FOLDER` it also saves a picture of each.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import compile from "icu-minify/compile";
import format from "icu-minify/format";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { readCatalogues } from "../../client/web/i18n/build/catalogues.ts";
import { configFor } from "../../client/web/vite.config.ts";

import { embedConfigOf } from "../../client/web/vite.embed.config.ts";
import { sqliteFile, startService } from "../support/accounts.ts";
import { launchBrowser, openPage } from "../support/browser.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { JOURNEYS } from "./every-screen.ts";
import { PSEUDO_TAG, pseudoCatalogue } from "./pseudo-locale.ts";
import { findAsciiWords, findOverflow } from "./text-faults.ts";

const real = await readCatalogues();
const catalogues = { ...real, [PSEUDO_TAG]: pseudoCatalogue(real.en) };
const formatters = {
  getNumberFormat: (...args) => new Intl.NumberFormat(...args),
  getPluralRules: (...args) => new Intl.PluralRules(...args),
};

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

let pseudoBuild: string | undefined;
afterAll(() => pseudoBuild && rmSync(pseudoBuild, { recursive: true }));

/** Serves the page from a build that has the pseudo-locale, and chooses that as the switch would. */
async function usePseudoLocale(page) {
  if (!pseudoBuild) {
    pseudoBuild = mkdtempSync(join(tmpdir(), "battleship-pseudo-"));
    vi.stubEnv("NODE_ENV", "production");
    const app = configFor({ en: real.en, [PSEUDO_TAG]: catalogues[PSEUDO_TAG] });
    for (const config of [app, embedConfigOf(app)]) {
      const options = { ...config.build, outDir: pseudoBuild };
      await build({ ...config, configFile: false, logLevel: "warn", build: options });
    }
    vi.unstubAllEnvs();
  }
  await page.route(/^(?!.*\/(api|socket\.io)\/)/, (route, request) => {
    const { pathname } = new URL(request.url());
    const html = pathname.endsWith("/embed") ? "embed.html" : "index.html";
    const path = join(pseudoBuild, request.isNavigationRequest() ? html : pathname);
    return route.fulfill({ path }).catch(() => route.continue());
  });
  const choice = JSON.stringify({ version: 1, language: PSEUDO_TAG });
  await page.addInitScript(`localStorage["battleship.preferences"] = '${choice}'`);
}

describe.each(Object.keys(catalogues))("language %s", (tag) => {
  const isPseudo = tag === PSEUDO_TAG;
  const say = (key, values = {}) =>
    format(
      compile(catalogues[tag][key] ?? real.en[key]),
      tag,
      { name: "", ...values },
      { formatters },
    );

  test.each(Object.keys(JOURNEYS))("%s: every text is translated and fits", async (journey) => {
    const { url } = await startService(sqliteFile(), { rateLimits: false });
    const { page, close } = await openPage(browser, {
      ...{ baseURL: url, locale: isPseudo ? "en" : tag, viewport: { width: 320, height: 640 } },
      ...{ serviceWorkers: "block", ...REDUCED_MOTION },
    });
    onTestFinished(close);
    if (isPseudo) await usePseudoLocale(page);

    const faults = [];
    async function look(screen) {
      await page
        .getByText(say("common.loading"))
        .filter({ visible: true })
        .first()
        .waitFor({ state: "hidden" });
      expect(await page.locator("html").getAttribute("lang")).toBe(tag);
      const found = [
        ...(await page.evaluate(findOverflow)),
        ...(isPseudo ? await page.evaluate(findAsciiWords) : []),
      ];
      faults.push(...found.map((fault) => `${screen}: ${fault}`));
      const folder = process.env.SCREENSHOTS;
      const fullPage = (await page.locator("dialog[open]").count()) === 0;
      if (folder) await page.screenshot({ path: `${folder}/${tag}/${screen}.png`, fullPage });
    }
    await JOURNEYS[journey]({ url, page, say, look });
    expect(faults).toEqual([]);
  });
});

test("the checks find untranslated text, and text that does not fit", async () => {
  const { page, close } = await openPage(browser, { viewport: { width: 320, height: 640 } });
  onTestFinished(close);
  await page.setContent(`<p title="Two">Öñé ABCD 2345 B7</p>
    <button style="width: 30px; white-space: nowrap">Ţĥŕéé ţĥŕéé</button>
    <p style="width: 20px; overflow-wrap: anywhere">Fourth</p>`);
  expect(await page.evaluate(findAsciiWords)).toEqual(["Fourth", "Two"]);
  expect(await page.evaluate(findOverflow)).toEqual(["cut off: Ţĥŕéé ţĥŕéé", "broken: Fourth"]);
});
