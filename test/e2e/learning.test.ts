/** A newcomer's way in: the home page, the rules, and the hints of a first game. */
import { expect, test } from "vitest";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { focusedName, hostDuel, joinAndPlace, PHONE, reply } from "./playing-steps.ts";

const env = useEnvironment();

const ON_PHONE = { ...REDUCED_MOTION, ...PHONE };
const MAIN_BUTTONS = ["Play the computer", "Duel a friend", "Find an opponent"];

const hintOf = ({ page }) => page.getByRole("region", { name: "Hint" });
const seesHint = (user, text: string) => hintOf(user).getByText(text).waitFor();

async function expectAboveFold(control) {
  const { y, height } = await control.boundingBox();
  expect(y + height).toBeLessThanOrEqual(PHONE.viewport.height);
}

test("the three main games are above the fold, also when a game waits", async () => {
  const ann = await env.newUser("Ann", ON_PHONE);
  await ann.open("/");
  for (const name of MAIN_BUTTONS) await expectAboveFold(ann.button(name));
  await ann.press("Duel a friend");
  await ann.seesHeading("Place your fleet");

  await ann.open("/");
  await expectAboveFold(ann.page.getByRole("link", { name: /No opponent yet/ }));
  for (const name of MAIN_BUTTONS) await expectAboveFold(ann.button(name));
});

test("the rules have a described picture for each preset", async () => {
  const ann = await env.newUser("Ann", { ...ON_PHONE, viewport: { width: 320, height: 568 } });
  await ann.open("/");
  await ann.page.getByRole("link", { name: "How to play" }).click();
  for (const name of [/^A Classic board/, /^A Salvo board/, /^A Sea Battle board/, /^A hunter's/]) {
    await ann.page.getByRole("img", { name }).waitFor();
  }
  await env.checkAccessibility(ann);
});

test("a first game explains aiming, a miss, a hit and a sinking, clear of the board", async () => {
  const ann = await env.newUser("Ann", ON_PHONE);
  const bo = await hostDuel(env);
  await joinAndPlace(ann, bo, "tap");
  const board = await ann.board("Bo's fleet").boundingBox();
  await seesHint(ann, "Tap a cell to aim");
  expect(await focusedName(ann)).toBe("Your turn");

  for (const [cell, hint, answer] of [
    ["F6", "A dot is a miss", "F1"],
    ["A1", "A burst is a hit", "F2"],
    ["B1", "so it sank", "F3"],
  ]) {
    await ann.seesHeading("Your turn");
    await ann.cell("Bo's fleet", cell).press("Enter");
    await seesHint(ann, hint);
    await reply(bo, answer);
  }
  const { y, height } = await hintOf(ann).boundingBox();
  expect(y + height).toBeLessThan(board.y);
  expect(await ann.board("Bo's fleet").boundingBox()).toEqual(board);
});

test("hints that are stopped move nothing, and do not return", async () => {
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  await ann.page.clock.install();
  await ann.open("/");
  await ann.press("Play the computer");
  await seesHint(ann, "click to turn it");
  const ready = await ann.button("Ready").boundingBox();
  await ann.button("Stop the hints").press("Enter");
  await hintOf(ann).waitFor({ state: "detached" });
  expect(await ann.button("Ready").boundingBox()).toEqual(ready);
  expect(await focusedName(ann)).toBe("Place your fleet");

  const fetched = [];
  ann.page.on("request", (request) => fetched.push(request.url()));
  await ann.page.reload();
  await ann.press("Ready");
  await ann.seesHeading("Your turn");
  await ann.page.clock.runFor(1000);
  expect(await hintOf(ann).count()).toBe(0);
  expect(fetched.join()).not.toContain("hint-bar");
});
