/** Installing, the longer ways of being offline, and an upgrade from one build to the next. */
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../scripts/tools.js";
import { PAGES } from "../../shared/protocol/pages.ts";
import { startNode } from "../support/node-process.ts";
import { startRedis } from "../support/redis.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { AppDriver, REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { placeInRow, playComputer } from "./local-steps.ts";
import { NEXT_TITLE, startNextRelease } from "./next-release.ts";
import {
  buildOf,
  cachesOf,
  keptOffline,
  SERVER_AWAY,
  startProxy,
  visitOnce,
} from "./offline-steps.ts";
import { hostDuel, joinAndPlace, PHONE, reply } from "./playing-steps.ts";

const env = useEnvironment();
const nodePort = () => Number(new URL(env.url).port);
const cacheNames = async (user) => Object.keys(await cachesOf(user));
const homeLink = ({ page }) => page.getByRole("link", { name: "Battleship", exact: true });

/** Gives a function that tells whether the page has been loaded again since. */
async function markPage({ page }: AppDriver) {
  await page.evaluate("window.isMarked = true");
  return () => page.evaluate("!window.isMarked");
}

test("the app can be installed, under its name in the page's language", async () => {
  // Chromium looks no further in an incognito window, which is what the other tests' users have.
  const context = await chromium.launchPersistentContext(temporaryFolder(), {
    executablePath: findChromium(),
    args: ["--disable-gpu", "--no-proxy-server"],
    baseURL: env.url,
    locale: "ru",
  });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto("/");
  await page.getByRole("heading", { level: 1 }).waitFor();
  const devTools = await context.newCDPSession(page);
  const { errors, data } = await devTools.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const manifest = JSON.parse(data);
  expect(manifest).toMatchObject({ name: "Морской бой", lang: "ru", id: "/" });
  expect(await devTools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });

  const apple = await page.locator("[rel=apple-touch-icon]").getAttribute("href");
  for (const { src, sizes } of [...manifest.icons, { src: apple, sizes: "180x180" }]) {
    const png = await (await page.request.get(src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});

test("every page opens without the server, and one that hangs is not waited for", async () => {
  const { user, page, proxy } = await visitOnce(env);
  // Only the worker's cache may answer.
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  proxy.switchTo("refusing");
  for (const path of PAGES) {
    await user.open(path.replace(/:\w+/, "ABCD2345"));
    await page.locator("main > *").first().waitFor();
  }
  proxy.switchTo("hanging");
  await user.open("/");
  await user.sees("Hide your fleet.");
});

test("the worker waits for the first screen, caches no error, and finishes its download later", async () => {
  env.allowConsoleError(SERVER_AWAY);
  const proxy = await startProxy(nodePort());
  proxy.failing = /review-worker/;
  const user = await env.newUser("Ann", { ...REDUCED_MOTION, baseURL: proxy.url });
  await user.open("/");
  await user.page.evaluate("navigator.serviceWorker.ready.then(Boolean)");
  const indexOf = (name) => proxy.paths.findIndex((path) => path.includes(name));
  expect(indexOf("/sw.js")).toBeGreaterThan(indexOf("/assets/home-"));
  const cached = Object.values(await cachesOf(user)).flat();
  expect(cached.filter((path) => /review-worker|index\.html/.test(path))).toEqual([]);

  proxy.failing = null;
  await user.page.reload();
  await keptOffline(user);
});

test("a change of language replaces the cache and the worker, within the same registration", async () => {
  const { user, page, proxy } = await visitOnce(env);
  // The push subscription belongs to the registration, as this setting does.
  const preload = "(await navigator.serviceWorker.ready).navigationPreload";
  await page.evaluate(`(async () => ${preload}.setHeaderValue("kept"))()`);
  await user.press("Settings");
  await Promise.all([page.waitForEvent("load"), user.press("Русский")]);
  await keptOffline(user, "ru");
  await expect.poll(() => cacheNames(user)).toEqual([`battleship.${await buildOf(user)}.ru`]);
  expect(await page.evaluate(`(async () => ${preload}.getState())()`)).toMatchObject({
    headerValue: "kept",
  });

  proxy.switchTo("refusing");
  await user.open("/");
  await user.sees("Спрячьте свой флот.");
});

describe("a new release", () => {
  const folder = temporaryFolder(afterAll);
  let redis, old, next;
  beforeAll(async () => {
    redis = await startRedis();
    old = await startNode({ redis: redis.url });
    next = await startNextRelease(folder, redis.url);
  });
  afterAll(async () => {
    await Promise.all([old?.stop(), next?.stop()]);
    await redis?.stop();
  });

  async function userOfOldBuild(origin: "url" | "plainUrl") {
    env.allowConsoleError(SERVER_AWAY);
    if (origin === "plainUrl") env.allowConsoleError(/\/assets\/|Failed to fetch|recover\.js/);
    const proxy = await startProxy(old.port);
    const options = { ...REDUCED_MOTION, viewport: PHONE.viewport, baseURL: proxy[origin] };
    const user = await env.newUser("Ann", options);
    await user.open("/");
    await user.sees("Hide your fleet.");
    return { user, page: user.page, proxy };
  }

  test("leaves a game alone, with its own chunks, and is taken on the way home", async () => {
    const { user, page, proxy } = await userOfOldBuild("url");
    await keptOffline(user);
    const room = await hostDuel(old);
    await joinAndPlace(user, room);
    const wasReloaded = await markPage(user);
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");

    proxy.switchTo(next.port);
    await keptOffline(user, "en", next.build);
    const otherTab = new AppDriver(await page.context().newPage(), "Ann");
    await otherTab.open("/");
    await otherTab.seesHeading(NEXT_TITLE);
    await otherTab.page.close();

    for (const [own, theirs] of [["A1", "F6"], ["B1", "F5"], ["D4"]]) {
      await user.choose("Bo's fleet", own);
      if (theirs) await reply(room, theirs);
    }
    await user.sees("You sank the fleet");
    const reviewer = page.waitForEvent("worker");
    await user.press("Review");
    await reviewer;
    expect(await wasReloaded()).toBe(false);
    expect(await cacheNames(user)).toHaveLength(2);

    await homeLink(user).click();
    await user.seesHeading(NEXT_TITLE);
    await expect.poll(() => cacheNames(user)).toEqual([`battleship.${next.build}.en`]);
    proxy.switchTo("502");
    await page.reload();
    await user.seesHeading(NEXT_TITLE);
  });

  test("leaves a game that began offline alone, and can carry it on", async () => {
    const { user, page, proxy } = await userOfOldBuild("url");
    const target = "Medium computer's fleet";
    await keptOffline(user);
    proxy.switchTo("refusing");
    await page.reload();
    await playComputer(user, "Classic duel", { "Board size": "5", "Ship lengths": "2" });
    await placeInRow(user, 1);
    const wasReloaded = await markPage(user);

    proxy.switchTo(next.port);
    await keptOffline(user, "en", next.build);
    await user.choose(target, "C3");
    await user.sees(/computer fired at/);
    expect(await wasReloaded()).toBe(false);
    await page.reload();
    await user.seesHeading("Your turn");
    expect(await buildOf(user)).toBe(next.build);
    expect(await user.marks(target)).toEqual([["C3", expect.any(String)]]);
  });

  test("is offered over a half-filled form", async () => {
    const { user, page, proxy } = await userOfOldBuild("url");
    await keptOffline(user);
    await page.getByLabel("Room or tournament code").fill("ABCD");
    proxy.switchTo(next.port);
    await user.sees("A new version of the game is ready.");
    expect(await page.getByLabel("Room or tournament code").inputValue()).toBe("ABCD");
    await env.checkAccessibility(user);
    await user.press("Update");
    await user.seesHeading(NEXT_TITLE);
  });

  test("is what the first load after it shows", async () => {
    const { user, page, proxy } = await userOfOldBuild("url");
    await keptOffline(user);
    await page.goto("about:blank");
    proxy.switchTo(next.port);
    await user.open("/");
    expect(await buildOf(user)).toBe(next.build);
  });

  test("with no worker, reloads a tab that asks for a vanished chunk", async () => {
    const { user, proxy } = await userOfOldBuild("plainUrl");
    proxy.switchTo(next.port);
    await user.press("Duel a friend");
    await user.seesHeading("Place your fleet");
    expect(await buildOf(user)).toBe(next.build);
  });

  test("with no worker, lets a game end before it reloads for a vanished chunk", async () => {
    const { user, page, proxy } = await userOfOldBuild("plainUrl");
    const room = await hostDuel(old);
    await joinAndPlace(user, room);
    const wasReloaded = await markPage(user);
    proxy.switchTo(next.port);
    await user.press("Settings");
    await user.sees("the game has been updated");
    await page.keyboard.press("Escape");
    await user.choose("Bo's fleet", "A1");
    await reply(room, "F6");
    await user.cell("Your fleet", "F6", "miss").waitFor({ state: "attached" });
    expect(await wasReloaded()).toBe(false);

    await Promise.all([page.waitForEvent("load"), room.resign()]);
    await user.sees("Bo resigned.");
    expect(await buildOf(user)).toBe(next.build);
  });

  test("reloads no tab that is merely offline, and none twice for the same build", async () => {
    const { user, page, proxy } = await userOfOldBuild("plainUrl");
    const wasReloaded = await markPage(user);
    proxy.switchTo("502");
    const refused = page.waitForResponse(/recover\.js/);
    await user.press("Settings");
    await refused;
    await user.sees("You may be offline");
    expect(await wasReloaded()).toBe(false);

    // As in a rolling upgrade, when one node names the new build and another serves the old.
    proxy.switchTo(old.port);
    proxy.failing = /assets\/rules-\S+\.js/;
    await page.route("/build.json", (route) => route.fulfill({ json: { id: next.build } }));
    await page.goto("/rules", { waitUntil: "commit" });
    await user.sees("A new version of the game is ready.");
    expect(proxy.paths.filter((path) => path === "/rules")).toHaveLength(2);
  });
});
