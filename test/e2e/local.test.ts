import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { useEnvironment } from "./environment.ts";
import {
  cutServer,
  passButton,
  PHONE,
  placeInRow,
  playComputer,
  seesHandOver,
  shownShips,
  startForTwo,
  takeDevice,
} from "./local-steps.ts";

const env = useEnvironment();
const SMALL = { "Board size": "5", "Ship lengths": "2" };

test("with the server gone, the usual button plays the computer, through to the review", async () => {
  const ann = await env.newUser("Ann", PHONE);
  const { page } = ann;
  const target = "Medium computer's fleet";
  await cutServer(env, ann);
  await ann.open("/");
  await playComputer(ann, "Classic duel", SMALL);
  await placeInRow(ann, 1);
  await ann.choose(target, "C3");
  await ann.sees(/computer fired at/);

  await page.reload();
  await ann.seesHeading("Your turn");
  await ann.sees("On this device only");
  expect(await ann.marks(target)).toEqual([["C3", expect.any(String)]]);
  await ann.resign();
  await ann.press("Review");
  await page.locator(".heat").first().waitFor();
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: /^Download/ }).click();
  const { events } = JSON.parse(await readFile(await (await saving).path(), "utf8"));
  expect(events.at(-1)).toMatchObject({ type: "ended", reason: "resigned" });
  expect(await page.locator("body").innerText()).not.toMatch(
    /Share|Report|CHAT|Connection|[Ff]air/,
  );
});

test("two players pass one device, and each sees only their own fleet", async () => {
  const both = await env.newUser("", PHONE);
  const { page } = both;
  await startForTwo(both, "Classic", SMALL);
  await takeDevice(both, "Ann");
  await both.seesHeading("Place your fleet");
  await expect
    .poll(() => page.locator(".room-side button").allInnerTexts())
    .toEqual(["Call off the game"]);
  await placeInRow(both, 1);
  await takeDevice(both, "Bo");
  await placeInRow(both, 3);
  await takeDevice(both, "Ann");
  await both.choose("Bo's fleet", "A3");
  await both.cell("Bo's fleet", "A3", "hit").waitFor();
  expect(await shownShips(both)).toEqual(["A1", "B1"]);
  await env.checkAccessibility(both);
  await both.click(passButton(both));
  await seesHandOver(both, "Bo");

  await page.reload();
  await takeDevice(both, "Bo");
  await both.seesHeading("Your turn");
  expect(await shownShips(both)).toEqual(["B3"]);
  await both.resign();
  await both.sees(/Ann.? won/);
  await both.press("Rematch");
  await seesHandOver(both, "Bo");
});
