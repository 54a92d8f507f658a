/** The installed app, and its service worker. */
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { useEnvironment } from "./environment.ts";
import { placeInRow, playComputer } from "./local-steps.ts";
import { cachesOf, visitOnce } from "./offline-steps.ts";
import { hostDuel } from "./playing-steps.ts";

const env = useEnvironment();

test("after one visit, with the server gone, the computer is played through to the review", async () => {
  const { user, page, proxy } = await visitOnce(env);
  // Only the worker's cache may answer.
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  proxy.switchTo("502");
  await user.open("/");
  await playComputer(user, "Classic duel", { "Board size": "5", "Ship lengths": "2" });
  await placeInRow(user, 1);
  await user.choose("Medium computer's fleet", "C3");
  await user.sees(/computer fired at/);

  proxy.switchTo("refusing");
  await page.reload();
  await user.resign();
  await user.press("Review");
  await user.sees(/Accuracy \d+%/);
});

test("only the build's files are cached, in one language, and server routes are left alone", async () => {
  const { user, page, proxy } = await visitOnce(env, { locale: "ru" });
  env.allowConsoleError(/status of (40\d|502)/);
  const room = await hostDuel(env);
  await page.goto(`/r/${room.code}?next=secret`);
  expect(await page.locator('meta[property="og:title"]').count()).toBe(1);
  const routes = [
    ...["/api/server", "/healthz", "/readyz", "/admin", "/licenses.md", "/no-such-page"],
    ...[`/r/${room.code}/embed`, `/r/${room.code}/picture.png`],
  ];
  for (const path of routes)
    await page.evaluate(`fetch("${path}", { cache: "no-store" }).then((reply) => reply.blob())`);

  const built = readdirSync(new URL("../../dist/web/assets", import.meta.url));
  const [cached, ...others] = Object.values(await cachesOf(user));
  expect(others).toEqual([]);
  expect(cached.filter((path) => !path.startsWith("/assets/")).sort()).toEqual([
    "/index.html",
    "/manifest.ru.webmanifest",
  ]);
  expect(cached).toContainEqual(expect.stringContaining("review-worker"));
  const isOfOtherLanguage = (path) =>
    /\.(?!ru)\w+\.(js|webmanifest)$/.test(path) ||
    (path.endsWith(".js") && built.includes(basename(path, ".js") + ".ru.js"));
  expect([...cached, ...proxy.paths].filter(isOfOtherLanguage)).toEqual([]);

  proxy.switchTo("502");
  for (const path of routes) {
    const response = await page.goto(path);
    expect([response.status(), response.fromServiceWorker()], path).toEqual([502, false]);
  }
  const offline = await page.goto(`/r/${room.code}`);
  expect(offline.headers()["content-security-policy"]).toContain("default-src 'self'");
  expect(await page.locator('meta[property="og:title"]').count()).toBe(0);
});
