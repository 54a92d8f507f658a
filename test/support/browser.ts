/** The system's Chromium, with a separate browser profile for each user. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { findChromium } from "../../scripts/tools.js";

/** Mapped to loopback. Unlike localhost it is no secure context, just as a LAN address is none. */
export const PLAIN_HOST = "battleship.test";

const DISABLED_FEATURES = [
  // Chromium would load its address bar's pages, and a spare renderer, for every user of a test.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "InitialWebUI"],
  ...["WebUIReloadButton", "SpareRendererForSitePerProcess"],
  // Playwright's own list, which ours replaces.
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"],
  ...["HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "PaintHolding"],
  ...["SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning", "AimEnabled"],
  ...["AvoidCorsURLLoaderRestartOnRedirect", "OptimizationHints", "NetworkTimeServiceQuerying"],
  "PreconnectToSearch",
];

/** Less than half the size of `axe.source`, which each page would have to parse. */
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export async function launchBrowser() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("No Chromium was found. `npm test` installs it.");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      `--disable-features=${DISABLED_FEATURES.join()}`,
      "--disable-gpu",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
    ],
  });
}

/** A page with storage of its own. `errors` collects its console errors and uncaught exceptions. */
export async function openPage(browser, contextOptions = {}) {
  const context = await browser.newContext(contextOptions);
  const page = await context.newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
  });
  return { page, errors, close: () => context.close() };
}

/** What axe objects to, a line for each element. `runOnly` names the rules to run. */
export async function findViolations(page, runOnly?: string[]): Promise<string[]> {
  // Evaluated, since the page's content security policy refuses a script tag.
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  return page.evaluate(async (runOnly) => {
    // Text that is still fading in would be judged by a colour that it does not keep.
    for (const animation of globalThis.document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
    }
    const { violations } = await globalThis.axe.run({
      resultTypes: ["violations"],
      ...(runOnly && { runOnly }),
    });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
  }, runOnly);
}
