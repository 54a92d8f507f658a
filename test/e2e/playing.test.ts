import { expect, test } from "vitest";
import {
  announcements,
  enterAt,
  focusedName,
  hostDuel,
  reply,
  joinAndPlace,
  tabTo,
} from "./playing-steps.ts";
import { useEnvironment } from "./environment.ts";
import { REDUCED_MOTION } from "./app-driver.ts";

const env = useEnvironment();
const TARGET = "Bo's fleet";

test("a whole game by mouse with WebSocket blocked, in which no slip costs a turn", async () => {
  const bo = await hostDuel(env, { turnRule: "streak", touching: false });
  const ann = await env.newUser("Ann");
  const { page } = ann;
  // Each one fails as it does behind a proxy that refuses the upgrade.
  await page.addInitScript(() => {
    window.blocked = 0;
    window.WebSocket = class {
      constructor() {
        window.blocked++;
        setTimeout(() => this.onerror?.(new Event("error")));
      }
      close() {}
    };
  });
  await joinAndPlace(ann, bo);
  const tab = async () => [await page.title(), await page.getAttribute("link[rel=icon]", "href")];
  await expect.poll(() => page.title()).toBe("● Your turn · Battleship");
  const [, turnIcon] = await tab();
  const box = await ann.board(TARGET).boundingBox();

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/socket\.io/, (route) => held.then(() => route.continue()));
  await ann.choose(TARGET, "A1");
  await ann.sees("Firing at A1…");
  release();
  await ann.cell(TARGET, "A1", "hit").waitFor();

  // The turn has stayed, and the second click of a double click slips onto another cell.
  await ann.sees("Choose a cell to fire at.");
  await ann.cell(TARGET, "A2").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await ann.choose(TARGET, "A1");
  await ann.sees("You have already tried A1.");
  await ann.choose(TARGET, "B2");
  await ann.sees("No ship can be at B2");
  await ann.choose(TARGET, "F6");

  await ann.seesHeading("Bo's turn");
  expect(await tab()).toEqual(["Bo's turn · Battleship", expect.not.stringContaining(turnIcon)]);
  await reply(bo, "F1");
  await ann.choose(TARGET, "B1");
  await page.getByRole("img", { name: "Length 2: 0 of 1 afloat" }).waitFor();
  expect(await ann.board(TARGET).boundingBox()).toEqual(box);
  await ann.choose(TARGET, "D4");
  await ann.seesHeading("You won");

  expect(await page.evaluate("blocked")).toBeGreaterThan(0);
  expect(await announcements(ann)).toEqual([
    "Your turn.",
    "You fired at A1: hit. Your turn.",
    "You fired at F6: miss.",
    "Bo fired at F1: miss. Your turn.",
    "You fired at B1: sunk the Patrol Boat. Your turn.",
    "You fired at D4: sunk a ship of 1.",
    "Game over: you win.",
  ]);
});

test("a whole game of salvos by keyboard alone, with a reload in the middle", async () => {
  const bo = await hostDuel(env, { turnRule: "salvo" });
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  const { keyboard } = ann.page;
  const message = ann.page.getByRole("textbox", { name: "Message" });
  const press = async (name) => (await tabTo(ann, ann.button(name)), keyboard.press("Enter"));
  await ann.open(`/r/${bo.code}`);
  await press("Take the seat");
  await press("Ready");
  await ann.seesHeading("Your turn");
  expect(await focusedName(ann)).toBe("Your turn");
  await tabTo(ann, ann.board(TARGET));
  for (const cell of ["F6", "F6", "A1", "B1", "C1"]) await enterAt(ann, cell);
  await ann.sees("Every shot is aimed.");
  await tabTo(ann, message);
  await keyboard.type("good lu");

  await ann.page.reload();
  await ann.sees("2 of 2 shots aimed");
  expect(await message.inputValue()).toBe("good lu");
  await press("Fire the salvo");
  await reply(bo, "A1");
  await ann.sees(/^0 of \d shots? aimed$/);
  await enterAt(ann, "D4");
  // Bo's shot may have sunk a ship of the fleet that Ann was dealt.
  if (bo.view.shotsDue === 2) await enterAt(ann, "E4");
  await press("Fire the salvo");
  await ann.seesHeading("You won");
  expect(await focusedName(ann)).toBe("You won");

  await tabTo(ann, message);
  await keyboard.press("End");
  await keyboard.type("ck\n");
  await bo.until((view) => view.chat[0]?.text === "good luck");
  await expect.poll(() => message.inputValue()).toBe("");
});

test("sounds follow the preference, and a server without chat shows none", async () => {
  const bo = await hostDuel(env);
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  const { page } = ann;
  await page.route("**/api/server", (route) =>
    route.fulfill({ json: { chat: false, publicUrl: null, lanUrl: null } }),
  );
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    window.tones = 0;
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
    };
    OscillatorNode.prototype.start = function (when) {
      window.tones++;
      start.call(this, when);
    };
  });
  await joinAndPlace(ann, bo);
  await ann.choose(TARGET, "F6");
  await reply(bo, "F6");
  await ann.sees("Bo fired at F6");
  expect(await page.evaluate("tones")).toBe(0);
  expect(await page.getByRole("region", { name: "Chat" }).count()).toBe(0);

  await page.evaluate(() => localStorage.setItem("battleship.preferences", '{"sound":true}'));
  await page.reload();
  await ann.choose(TARGET, "F5");
  await page.waitForFunction(() => window.audio?.state === "running");
  const before = await page.evaluate("tones");
  await reply(bo, "F5");
  await ann.sees("Bo fired at F5");
  expect(await page.evaluate("tones")).toBeGreaterThan(before);
});
