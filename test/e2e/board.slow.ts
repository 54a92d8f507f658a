/** A large board under a mouse and a keyboard, and what a shot at it redraws. */
import { expect, test } from "vitest";
import { fireScattered, middleOfView, scattered } from "./board-setup.ts";
import { huntInBrowser, startHunt } from "./board-steps.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment({ args: ["--rate-limits", "off"] });

const LONG_TIMEOUT = { timeout: 15_000 };

function focusedCell(page) {
  return page.locator(":focus").getAttribute("aria-label");
}

/** Whether the element is what a person sees at its own middle. */
function isInSight(locator) {
  return locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });
}

test("a 100 by 100 board zooms and pans by mouse, and the keyboard crosses it", async () => {
  const { user, page, room, box } = await huntInBrowser(env, 100);
  const whole = await box();
  const { x, y } = await middleOfView(page);
  const share = (sea) => (x - sea.x) / sea.width;

  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -600);
  await expect.poll(async () => (await box()).width, LONG_TIMEOUT).toBeGreaterThan(4 * whole.width);
  const zoomed = await box();
  expect(share(zoomed)).toBeCloseTo(share(whole), 2);

  await page.mouse.down();
  await page.mouse.move(x - 90, y - 60, { steps: 3 });
  await page.mouse.up();
  expect(await box()).toMatchObject({ x: zoomed.x - 90, y: zoomed.y - 60 });

  for (const [key, name] of [
    ["Control+End", "row 99, column 99"],
    ["Home", "row 99, column 0"],
    ["PageUp", "row 89, column 0"],
    ["Shift+PageDown", "row 89, column 10"],
    ["+", "row 89, column 10"],
    ["ArrowRight", "row 89, column 11"],
  ]) {
    await page.keyboard.press(key);
    expect(await focusedCell(page)).toBe(name);
    expect(await isInSight(page.locator(":focus")), key).toBe(true);
  }
  expect(await page.locator(":focus").getAttribute("aria-colindex")).toBe("12");
  expect(await page.locator('[role="grid"] [tabindex="0"]').count()).toBe(1);
  for (const line of ["89", "11"]) {
    expect(await isInSight(page.locator(".board mark", { hasText: line }))).toBe(true);
  }

  await page.keyboard.press("Enter");
  const { seats } = await room.until((view) => view.seats[1].shots.length > 0);
  expect(seats[1].shots).toMatchObject([{ row: 89, col: 11 }]);
  await page.getByRole("button", { name: "Show the whole board" }).click();
  expect((await box()).width).toBe(whole.width);
  await page.getByRole("button", { name: "Go to the latest shot" }).click();
  expect((await box()).width).toBeGreaterThan(4 * whole.width);
  expect(await isInSight(page.getByLabel("row 89, column 11, miss"))).toBe(true);
  await env.checkAccessibility(user);

  await page.locator('[role="grid"] [tabindex="0"]').press("Control+Home");
  await page.getByRole("button", { name: "Go to the latest shot" }).press("Enter");
  await expect.poll(() => focusedCell(page)).toBe("row 89, column 11, miss");

  const closeUp = await box();
  await page.waitForFunction(() => /"row":8\d/.test(Object.values(sessionStorage).join()));
  await page.reload();
  expect((await box()).width).toBeCloseTo(closeUp.width, 0);
  await expect.poll(() => isInSight(page.getByLabel("row 89, column 11, miss"))).toBe(true);
});

test("a shot at a large board redraws only a few nodes", async () => {
  const hunter = await (await startHunt(env, { size: 100 })).seatHunter();
  await fireScattered(hunter, 200);
  const { page } = await env.newUser("Cy", { reducedMotion: "reduce" });
  await page.goto(`/r/${hunter.code}/watch`);
  await page.getByRole("grid").waitFor();
  // The grid's cells gather in the middle of the view once it has come to rest.
  await page.getByLabel("row 50, column 50").waitFor();
  expect(await page.locator(".board *").count()).toBeLessThan(1500);

  await page.evaluate(`{
    window.touched = new Set();
    new MutationObserver((changes) => {
      for (const change of changes) {
        if (change.attributeName) touched.add(change.target);
        for (const node of change.addedNodes) touched.add(node);
      }
    }).observe(document.querySelector(".board"), { subtree: true, childList: true, attributeFilter: ["d"] });
  }`);
  await hunter.fire(scattered(200));
  await page.waitForFunction(() => globalThis.touched.size > 0);
  expect(await page.evaluate("touched.size")).toBeLessThan(5);
});
