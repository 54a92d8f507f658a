/** A Redis, a node and a Chromium for one file of tests, and the users of each test. */
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { findViolations, launchBrowser, openPage, PLAIN_HOST } from "../support/browser.ts";
import { startNode } from "../support/node-process.ts";
import { startRedis } from "../support/redis.ts";
import { startSlowLink } from "../support/slow-link.ts";
import { AppDriver } from "./app-driver.ts";

const LOST_CONNECTION = /(WebSocket connection to|net::ERR_).*\/socket\.io\//;

/** Fails if axe finds a violation in either theme, or if the page scrolls sideways. */
export async function checkAccessibility({ page }: AppDriver) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The themes differ in their colours alone.
    const rules = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    expect(await findViolations(page, rules), `axe, ${colorScheme}`).toEqual([]);
  }
  const overflow = await page.locator("html").evaluate((e) => e.scrollWidth - e.clientWidth);
  expect(overflow, "pixels of sideways scrolling").toBe(0);
}

/** A test fails on any console error that it has not allowed. `args` go to the node. */
export function useEnvironment({ args = [] } = {}) {
  let redis, node, browser;
  let pages = [];
  let allowed: RegExp[] = [];

  beforeAll(async () => {
    redis = await startRedis();
    node = await startNode({ redis: redis.url, args });
    browser = await launchBrowser();
  });

  afterEach(async ({ task }) => {
    for (const { page } of task.result?.state === "fail" ? pages : []) {
      const text = await page.locator("body").innerText({ timeout: 2000 }).catch(String);
      console.error(`${page.url()} showed: ${text.replace(/\s+/g, " ").slice(0, 1000)}`);
    }
    const errors = pages.flatMap((page) => page.errors);
    const unexpected = errors.filter((error) => !allowed.some((kind) => kind.test(error)));
    await Promise.all(pages.map((page) => page.close()));
    [pages, allowed] = [[], []];
    expect(unexpected).toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await node?.stop();
    await redis?.stop();
  });

  return {
    /** The node on loopback, for SDK clients. */
    get url() {
      return `http://127.0.0.1:${node.port}`;
    },

    checkAccessibility,

    async newUser(name: string, contextOptions = {}) {
      const baseURL = `http://${PLAIN_HOST}:${node.port}`;
      const opened = await openPage(browser, { baseURL, ...contextOptions });
      pages.push(opened);
      return new AppDriver(opened.page, name);
    },

    /** A user behind a link that the test can slow down, freeze and cut. */
    async newUserOnSlowLink(name: string, { roundTripMs = 0, ...contextOptions } = {}) {
      allowed.push(LOST_CONNECTION);
      const link = await startSlowLink(node.port, { roundTripMs });
      const baseURL = `http://${PLAIN_HOST}:${link.port}`;
      return Object.assign(await this.newUser(name, { ...contextOptions, baseURL }), { link });
    },

    allowConsoleError(kind: RegExp) {
      allowed.push(kind);
    },

    /** Kills the node, and starts another on its port once every user has been told. */
    async crashAndRestart(users: AppDriver[]) {
      allowed.push(LOST_CONNECTION);
      await node.kill("SIGKILL");
      try {
        await Promise.all(users.map((user) => user.seesConnection("lost")));
      } finally {
        node = await startNode({ redis: redis.url, port: node.port, args });
      }
      await Promise.all(users.map((user) => user.seesConnection("back")));
    },
  };
}
