/**
 * Measures the frames of a 100 by 100 board with 500 ships and 5,000 shots, as a spectator sees it.
 * Build first, then run `npx tsx test/e2e/board-frames.ts`.
 */
import { launchBrowser, openPage } from "../support/browser.ts";
import { startNode } from "../support/node-process.ts";
import { fireScattered, hideFleet, middleOfView, scattered } from "./board-setup.ts";

const SHOTS = 5000;

const node = await startNode({ redis: "memory", args: ["--rate-limits", "off"] });
const browser = await launchBrowser();
const fleet = Array.from({ length: 500 }, (_, nth) => 1 + (nth % 5));
const hunt = await hideFleet(node.url, { size: 100, fleet }, { random: true });
try {
  const hunter = await hunt.seatHunter();
  await fireScattered(hunter, SHOTS);
  const { page } = await openPage(browser, { viewport: { width: 1440, height: 900 } });
  await page.goto(`${node.url}/r/${hunter.code}/watch`);
  await page.getByRole("grid").waitFor();
  const { x, y } = await middleOfView(page);
  await page.mouse.move(x, y);

  console.table({
    zoom: await measure(page, 120, (nth) => page.mouse.wheel(0, nth % 80 < 40 ? -15 : 15)),
    pan: await measure(page, 120, async (nth) => {
      if (nth === 0) await page.mouse.down();
      await page.mouse.move(x + 200 * Math.sin(nth / 15), y + 150 * Math.sin(nth / 11));
      if (nth === 119) await page.mouse.up();
    }),
    key: await measure(page, 90, () => page.keyboard.press("ArrowRight")),
    shot: await measure(page, 30, async (nth) => {
      await hunter.fire(scattered(SHOTS + nth));
      await page.waitForTimeout(150);
    }),
  });
} finally {
  hunt.close();
  await browser.close();
  await node.stop();
}

/** The gaps between frames while `step` runs, and the main thread's processor time for each step. */
async function measure(page, steps: number, step) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const recording = await page.evaluateHandle(`{
    const recording = { times: [], on: true };
    const note = (time) => recording.times.push(time) && recording.on && requestAnimationFrame(note);
    requestAnimationFrame(note);
    recording;
  }`);
  for (let nth = 0; nth < steps; nth++) await step(nth);
  const { times } = await recording.evaluate((made) => Object.assign(made, { on: false }));
  const { metrics } = await devtools.send("Performance.getMetrics");
  await devtools.detach();
  const busySeconds = metrics.find(({ name }) => name === "TaskDuration").value;
  const gaps = times
    .slice(1)
    .map((time, nth) => time - times[nth])
    .sort((a, b) => a - b);
  const tenths = (ms: number) => Math.round(ms * 10) / 10;
  return {
    "median frame, ms": tenths(gaps[Math.floor(gaps.length * 0.5)]),
    "95th percentile, ms": tenths(gaps[Math.floor(gaps.length * 0.95)]),
    "main thread a step, ms": tenths((1000 * busySeconds) / steps),
  };
}
