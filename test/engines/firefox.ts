/** The system's Firefox, driven by Puppeteer over WebDriver BiDi. */
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { launch, type Browser } from "puppeteer-core";
import { findFirefox } from "../../scripts/tools.js";
import { PLAIN_HOST } from "../support/browser.ts";
import type { Engine, Tab } from "./engine.ts";

/** On top of Puppeteer's own, which turn off updates, telemetry and safe browsing. */
const NO_BACKGROUND_NETWORKING = {
  // Whatever else Firefox tries finds no host.
  "network.dns.disabled": true,
  "network.dns.localDomains": PLAIN_HOST,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
};

/** `folder` is for its files. */
export async function startFirefox(folder: string): Promise<Engine> {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error("No Firefox was found. `npm run test:engines` installs it.");
  const downloads = mkdtempSync(join(folder, "downloads-"));
  /** The language is a setting of the whole browser, which is slow to start. */
  const byLanguage = new Map<string, Browser>();

  const launchIn = (language: string) =>
    launch({
      browser: "firefox",
      executablePath,
      timeout: 120_000,
      env: { ...process.env, HOME: folder },
      extraPrefsFirefox: {
        ...NO_BACKGROUND_NETWORKING,
        "intl.accept_languages": language,
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
        "browser.download.alwaysOpenPanel": false,
      },
    });

  return {
    async openTab({ language }) {
      if (!byLanguage.has(language)) byLanguage.set(language, await launchIn(language));
      return openTab(byLanguage.get(language), downloads);
    },
    async stop() {
      for (const browser of byLanguage.values()) await browser.close();
    },
  };
}

async function openTab(browser: Browser, downloads: string): Promise<Tab> {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });

  return {
    errors: () => errors,
    downloads,
    goto: async (url) => void (await page.goto(url)),
    reload: async () => void (await page.reload()),
    evaluate: (expression) => page.evaluate(expression),
    async mouse([start, ...rest]) {
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    type: (text) => page.keyboard.type(text),
    chooseFile: async (path) => (await page.$("input[type=file]")).uploadFile(path),
    resize: (viewport) => page.setViewport(viewport),
    screenshot: () => page.screenshot(),
    close: () => context.close(),
  };
}
