/** A whole game by touch, and a game's clocks, chat and resyncs. */
import { expect, test } from "vitest";
import {
  announcements,
  focusedName,
  hostDuel,
  newOpponent,
  PHONE,
  reply,
  joinAndPlace,
} from "./playing-steps.ts";
import { useEnvironment } from "./environment.ts";
import { REDUCED_MOTION } from "./app-driver.ts";

const env = useEnvironment();
const TARGET = "Bo's fleet";

test("a whole game by touch on a small phone, where every shot is confirmed", async () => {
  const ann = await env.newUser("Ann", { ...PHONE, ...REDUCED_MOTION });
  const link = await ann.openRoom("Duel a friend");
  const boardTop = () =>
    ann.board("Your fleet").evaluate((board) => board.getBoundingClientRect().top + scrollY);
  const top = await boardTop();
  const bo = await newOpponent(env).join(link.slice(-8), { name: "Bo" });
  await ann.sees("Online · placing");
  expect(await boardTop()).toBe(top);

  await bo.place({ random: true });
  await ann.button("Ready").tap();
  await ann.seesHeading("Your turn");
  await ann.cell(TARGET, "J10").tap();
  for (const part of [
    ann.page.getByRole("heading", { level: 1 }),
    ann.board(TARGET),
    ann.button("Fire"),
  ]) {
    const { y, height } = await part.boundingBox();
    expect(y).toBeGreaterThanOrEqual(0);
    expect(y + height).toBeLessThanOrEqual(640);
  }
  await env.checkAccessibility(ann);

  const small = await hostDuel(env);
  await joinAndPlace(ann, small, "tap");
  for (const cell of ["F6", "A1"]) await ann.cell(TARGET, cell).tap();
  await ann.sees("Aimed at A1.");
  expect(await ann.cellsMarked(TARGET, "aimed")).toEqual(["A1"]);
  await ann.cell(TARGET, "A1").tap();
  for (const cell of ["B1", "D4"]) {
    await reply(small, cell);
    await ann.cell(TARGET, cell).tap();
    await ann.button("Fire").tap();
  }
  await ann.seesHeading("You won");
  expect(small.view.seats[0].stats).toMatchObject({ fired: 3, misses: 0 });
});

test("clocks ignore the device, chat stays text, and a resync reads out no history", async () => {
  const name = "<i>\u05d0\u05d1</i>WWWWWWWWWWWWWWW";
  const bo = await hostDuel(env, { turnSeconds: 600, turnRule: "streak" }, name);
  const ann = await env.newUser("Ann", { ...REDUCED_MOTION, viewport: PHONE.viewport });
  const { page } = ann;
  await page.clock.setSystemTime(Date.now() + 3 * 3600_000);
  let link;
  const mutedSockets = new Set();
  await page.routeWebSocket(/socket\.io/, (socket) => {
    link = socket;
    socket
      .connectToServer()
      .onMessage((message) => mutedSockets.has(socket) || socket.send(message));
  });
  await joinAndPlace(ann, bo);
  expect(await page.getByRole("timer").textContent()).toMatch(/^(10:0\d|9:\d\d)$/);

  const line = `<img src=x>${"W".repeat(260)}`;
  const lines = page.getByRole("log", { name: "Messages" });
  await bo.chat(line);
  await page.getByRole("button", { name: "<img src=x>" }).click();
  expect(await focusedName(ann)).toBe("Messages");
  expect(await lines.locator("bdi").first().textContent()).toBe(name);
  expect(await lines.locator("bdi").last().textContent()).toBe(line);
  await newOpponent(env).watch(bo.code);
  await ann.sees("1 watching");
  await env.checkAccessibility(ann);
  await ann.press("Mute");
  await bo.chat("unheard");
  await ann.choose(`\u2068${name}\u2069's fleet`, "F6");
  await ann.seesHeading(`\u2068${name}\u2069's turn`);
  expect(await page.getByText("unheard").count()).toBe(0);

  const heard = await announcements(ann);
  mutedSockets.add(link);
  for (const cell of ["A1", "F6"]) await reply(bo, cell);
  await link.close();
  await ann.cell("Your fleet", "F6", "miss").waitFor();
  expect(await announcements(ann)).toEqual([...heard, "Your turn."]);

  await ann.press("Resign");
  await env.checkAccessibility(ann);
  await page.keyboard.press("Enter");
  await expect.poll(() => focusedName(ann)).toBe("Resign");
  expect(bo.view.phase).toBe("firing");
  await ann.resign();
  await bo.until((view) => view.reason === "resigned");
});
