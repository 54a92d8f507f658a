/** Moving between pages, whose code is loaded on demand. */
import { expect, test } from "vitest";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { PHONE } from "./playing-steps.ts";

const env = useEnvironment();

test("a page that cannot be loaded offers a reload, and Back and the home link work", async () => {
  const ann = await env.newUser("Ann", { ...REDUCED_MOTION, viewport: PHONE.viewport });
  const { page } = ann;
  env.allowConsoleError(/ERR_FAILED.*assets\/room/);
  await page.route(/assets\/room-entry-.*\.js/, (route) => route.abort());
  await ann.open("/");
  await ann.press("Duel a friend");
  await ann.seesHeading("This page could not be loaded");
  expect(await page.evaluate("scrollY")).toBe(0);
  await env.checkAccessibility(ann);

  await page.unrouteAll();
  await Promise.all([page.waitForEvent("load"), ann.press("Reload the page")]);
  await ann.seesHeading("Place your fleet");

  await ann.goHome();
  await ann.sees("No opponent yet");
  await ann.goHome();
  await page.goBack();
  await ann.seesHeading("Place your fleet");
});

test("a private link pasted on the home page is offered, and its secret stays out of the address", async () => {
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  await ann.enterCode(`http://elsewhere.test/r/ABCD2345#seat=${"a".repeat(32)}`);
  await ann.seesHeading("Carry on your game here");
  expect(await ann.page.evaluate("location.pathname + location.hash")).toBe("/r/ABCD2345");
});
