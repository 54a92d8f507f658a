/** `npx tsx test/e2e/first-load.ts`: the time until the home page can start a game, on a throttled phone. */
import { readCatalogues } from "../../client/web/i18n/build/catalogues.ts";
import { median } from "../bench/harness/report.js";
import { launchBrowser, openPage } from "../support/browser.ts";
import { startNode } from "../support/node-process.ts";

const RUNS = 5;
const CPU_SLOWDOWN = 4;
/** The round trip in ms, and kilobits a second. */
const LINKS = { "slow 4G": [150, 1600], "slow 3G": [400, 400] };
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

const catalogues = await readCatalogues();
const [node, browser] = [await startNode({ redis: "memory" }), await launchBrowser()];

async function usableAfterMs(locale, [latency, kilobits]) {
  const { page, close } = await openPage(browser, { locale, ...PHONE });
  const devTools = await page.context().newCDPSession(page);
  const [downloadThroughput, uploadThroughput] = [kilobits * 125, kilobits * 125];
  await devTools.send("Network.enable");
  await devTools.send("Network.emulateNetworkConditions", {
    ...{ offline: false, latency, downloadThroughput, uploadThroughput },
  });
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.goto(node.url, { waitUntil: "commit" });
  const shownAt = await page.waitForFunction(
    (label) => globalThis.document.body?.textContent.includes(label) && performance.now(),
    catalogues[locale]["computer.play"],
  );
  return shownAt.jsonValue().finally(close);
}

for (const [name, link] of Object.entries(LINKS)) {
  for (const locale of ["en", "ru"]) {
    const times = [];
    while (times.length < RUNS) times.push(await usableAfterMs(locale, link));
    console.log(`${name}, ${locale}: ${Math.round(median(times))} ms`);
  }
}
await browser.close();
await node.stop();
