/** A tournament's page for a projector. */
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { PASSWORD, signUp, startService } from "../support/accounts.ts";
import { launchBrowser, openPage } from "../support/browser.ts";
import { connectPeer, patrolBoatAt } from "../support/peer.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { hostTournament, TINY } from "../support/tournaments.ts";
import { AppDriver, REDUCED_MOTION } from "./app-driver.ts";
import { checkAccessibility } from "./environment.ts";

const MARKUP = "<b>WWWWWWWWWWWWWWWWW</b>";
const PROJECTORS = [
  { width: 1920, height: 1080 },
  { width: 1024, height: 768 },
  { width: 1280, height: 720 },
];

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

async function startProjector() {
  const { url } = await startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`);
  const { page, errors, close } = await openPage(browser, { baseURL: url, ...REDUCED_MOTION });
  onTestFinished(async () => {
    await close();
    expect(errors).toEqual([]);
  });
  return { url, page, wall: new AppDriver(page, "") };
}

async function checkFit(page) {
  for (const size of PROJECTORS) {
    await page.setViewportSize(size);
    const overflowing = await page
      .locator(".screen, .screen-stage")
      .evaluateAll(
        (all) =>
          all.filter(
            (e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1,
          ).length,
      );
    expect(overflowing, `at ${size.width} by ${size.height}`).toBe(0);
  }
}

test("in its host's own browser, a race shows counts of shots, and only at its end the fleet", async () => {
  const { url, page, wall } = await startProjector();
  const teacher = await signUp(url, "Teacher");
  await page.request.post("/api/sessions", { data: { name: "Teacher", password: PASSWORD } });
  const host = await teacher.connect();
  const options = { title: "Year 6", format: "race", rules: TINY };
  const tournament = (await host.must("tournament:create", options)).tournament.code;
  await host.must("tournament:place", { tournament, ships: [patrolBoatAt(0, 0)] });
  const received = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => received.push(payload)),
  );
  await page.goto(`/t/${tournament}/screen`);
  await wall.sees(`${tournament.slice(0, 4)} ${tournament.slice(4)}`);
  await page.getByRole("img", { name: "QR code" }).waitFor();

  const pupils = await Promise.all([0, 1, 2].map(() => connectPeer(url)));
  for (const [index, name] of ["Ada", "Bo", MARKUP].entries()) {
    await pupils[index].must("tournament:join", { tournament, name });
  }
  await wall.sees(MARKUP);
  expect(await page.getByText("Teacher").filter({ visible: true }).count()).toBe(0);
  await checkAccessibility(wall);
  await checkFit(page);

  await host.must("tournament:start", { tournament });
  for (const [index, cols] of [[0, 1], [0, 1], [0]].entries()) {
    const { room } = await pupils[index].next("paired");
    await pupils[index].must("join", { room });
    for (const col of cols) await pupils[index].must("fire", { room, cells: [{ row: 0, col }] });
  }
  await wall.sees("1 of 3 still hunting");
  await expect
    .poll(() => page.getByRole("listitem").allTextContents())
    .toEqual(["Ada 2", "Bo 2", `${MARKUP} 1`]);
  expect(await page.getByRole("img", { name: "Sank the fleet" }).count()).toBe(2);
  expect(received.join()).toContain('"hosting":false');
  expect(received.join()).not.toMatch(/"hosting":true|"hits"|"ships"/);
  await checkFit(page);

  await host.must("tournament:end", { tournament });
  await expect
    .poll(() => page.getByRole("list", { name: "Podium" }).textContent())
    .toMatch(/^1Shared rank 12 shotsAdaBo$/);
  await page.getByRole("img", { name: "The ships lay at A1 to B1." }).waitFor();
  await checkAccessibility(wall);
  await checkFit(page);
});

test("a knockout shows its bracket and each live game, then its podium, then the next event", async () => {
  const { url, page, wall } = await startProjector();
  const names = ["Ada", "Bo", "Cy"];
  const { code, host, entrants, send } = await hostTournament(url, { format: "knockout" }, names);
  await page.clock.install();
  await page.goto(`/t/${code}/screen`);
  await send(host, "start");
  const bracket = page.getByRole("group", { name: "Bracket" });
  await bracket.getByText("Bye").waitFor();

  /** Whoever fires first wins. */
  async function play(round: number) {
    const isOpen = (game) => game.round === round && game.room;
    const game = (await host.next("tournament", ({ games }) => games.some(isOpen))).games.find(
      isOpen,
    );
    const { room } = game;
    const peers = game.entrants.map((number) => entrants[number - 1]);
    await wall.sees("Placing ships…");
    for (const peer of peers) {
      await peer.must("join", { room });
      await peer.must("place", { room, ships: [patrolBoatAt(0, 0)] });
    }
    const { turn } = (await peers[0].must("join", { room })).view;
    await wall.sees(`${game.names[turn]} to fire`);
    await peers[turn].must("fire", { room, cells: [{ row: 0, col: 0 }] });
    await page.getByRole("img", { name: "1 shot at this fleet, 1 hit" }).waitFor();
    await peers[1 - turn].must("fire", { room, cells: [{ row: 4, col: 4 }] });
    if (round === 1) await checkAccessibility(wall);
    await checkFit(page);
    await peers[turn].must("fire", { room, cells: [{ row: 0, col: 1 }] });
    return game.names[turn];
  }

  await wall.sees(`${await play(1)} wins`);
  await page.clock.fastForward(4000);
  const champion = await play(2);
  await page.locator('.podium > [data-rank="1"]').getByText(champion).waitFor();

  const next = (await send(host, "again")).tournament.code;
  await expect
    .poll(async () => {
      await page.clock.fastForward(5000);
      return page.url();
    })
    .toContain(`/t/${next}/screen`);
  await wall.sees("Waiting for players…");
});
