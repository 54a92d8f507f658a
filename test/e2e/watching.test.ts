/** Watching in a browser: who is ahead, rewinding, the Watch page and the embed. */
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { FLEET, startDuel } from "../support/accounts.ts";
import { connectPeer } from "../support/peer.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment();
const SMALL_PHONE = { ...REDUCED_MOTION, viewport: { width: 360, height: 640 } };

async function newDuel(options = {}) {
  return startDuel(await connectPeer(env.url), await connectPeer(env.url), options);
}

const rowOf = (page, label) =>
  page.getByRole("row", { name: label }).getByRole("cell").allTextContents();

test("a spectator sees who is ahead in a series, rewinds, and returns to the present", async () => {
  const { room: first, seats } = await newDuel();
  await seats[0].must("resign", { room: first });
  for (const peer of seats) await peer.must("rematch", { room: first });
  const { next: room } = await seats[0].next("rematch", ({ next }) => next);
  // The winner of the first game now fires first.
  const [winner, loser] = [seats[1], seats[0]];
  for (const peer of seats) await peer.must("place", { room, ships: FLEET });
  const fire = (peer, row, col) => peer.must("fire", { room, cells: [{ row, col }] });
  for (const col of [0, 1]) {
    await fire(winner, 4, col);
    await fire(loser, 9, col);
  }

  const cy = await env.newUser("Cy", SMALL_PHONE);
  const { page } = cy;
  await cy.open(`/r/${room}/watch`);
  await expect.poll(() => rowOf(page, "Wins in this series")).toEqual(["1", "0"]);
  expect(await rowOf(page, "Ships left")).toEqual(["5", "4"]);
  const [ahead, behind] = (await rowOf(page, "Estimated chance to win")).map(parseFloat);
  expect([ahead > 55, ahead + behind]).toEqual([true, 100]);

  await cy.press("Rewind");
  await page.keyboard.press("Home");
  await expect.poll(() => rowOf(page, "Ships left")).toEqual(["5", "5"]);
  await fire(winner, 0, 0);
  await cy.sees("Shot 0 of 5");
  expect(await cy.marks("Player 2's fleet")).toEqual([]);
  await env.checkAccessibility(cy);
  await cy.press("Back to now (+5)");
  await cy.cell("Player 2's fleet", "A1", "hit").waitFor();
});

test("the Watch page waits for a listed game, and after its end follows the next", async () => {
  const cy = await env.newUser("Cy", SMALL_PHONE);
  await cy.page.clock.install();
  await cy.open("/watch");
  await cy.seesHeading("No game to watch just now");
  await env.checkAccessibility(cy);

  const first = await newDuel({ listed: true, name: "Ann" });
  await cy.page.clock.fastForward(3000);
  await cy.board("Ann's fleet").waitFor();
  await newDuel({ listed: true, name: "Bo" });
  await first.seats[0].must("resign", { room: first.room });
  await cy.seesHeading("Game over");
  await env.checkAccessibility(cy);
  await cy.page.clock.fastForward(6000);
  await cy.board("Bo's fleet").waitFor();

  await cy.open("/");
  await cy.page.getByRole("link", { name: "Watch the best game" }).click();
  await cy.board("Bo's fleet").waitFor();
});

test("a player's own browser only watches in the embed, and no other page shows in a frame", async () => {
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  const { page } = ann;
  await page.goto(env.url);
  await ann.press("Duel a friend");
  await ann.seesHeading("Place your fleet");
  const room = new URL(page.url()).pathname.split("/")[2];
  const bo = await connectPeer(env.url);
  await bo.must("join", { room, name: "Bo" });
  await ann.press("Share");
  await ann.click(page.getByText("Show it on another site"));
  await expect.poll(() => page.getByLabel("Embed code").inputValue()).toContain("<iframe");
  // The offered address is the network's, and this test keeps to loopback.
  const code = (await page.getByLabel("Embed code").inputValue()).replace(
    /http:[^"]*(?=\/r\/)/,
    env.url,
  );

  // Another port is another origin, to whose frames the browser still sends cookies and storage.
  const site = createServer((_, response) => {
    const other = `<iframe name="other" src="${env.url}/r/${room}"></iframe>`;
    response.setHeader("Content-Type", "text/html").end(code + other);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => site.close().closeAllConnections());
  await once(site, "listening");
  env.allowConsoleError(/frame-ancestors/);
  const sent = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => sent.push(String(payload))),
  );
  await page.goto(`http://127.0.0.1:${site.address().port}`);

  const frame = page.frameLocator("iframe[title]");
  await frame.getByRole("heading", { name: "Bo's fleet" }).waitFor();
  await bo.next("presence", ({ spectators, online }) => spectators === 1 && online.includes(false));
  expect(sent.find((packet) => packet.startsWith("40"))).toContain('"secret":"watch"');
  expect(await frame.locator("a, form, input").count()).toBe(0);
  expect(page.frame("other").url()).not.toContain(room);
  const watcher = await connectPeer(env.url, { secret: "watch" });
  expect(await watcher.codeOf("join", { room })).toBe("no-secret");

  await page.goto(`${env.url}/r/${room}/embed`);
  await ann.seesHeading("Bo's fleet");
  await env.checkAccessibility(ann);
});
