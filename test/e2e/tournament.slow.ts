/** Tournaments in the browser, with people who come late, stay away or sign up halfway. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { PASSWORD, signUp } from "../support/accounts.ts";
import { connectPeer, patrolBoatAt } from "../support/peer.ts";
import { hostTournament, playAlong } from "../support/tournaments.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { PHONE } from "./playing-steps.ts";

const folder = mkdtempSync(join(tmpdir(), "battleship-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const env = useEnvironment({ args: ["--database", `sqlite:${join(folder, "test.sqlite")}`] });

const SMALL_PHONE = { ...REDUCED_MOTION, ...PHONE, viewport: { width: 320, height: 568 } };

const link = (user, name) => user.page.getByRole("link", { name, exact: true });

/** Loads no page, so it also serves after the page has led there by itself. */
async function enter(user) {
  await user.button("Join").waitFor();
  await user.page.getByLabel("Your name").fill(user.name);
  await user.press("Join");
  await user.sees(`You are in,`);
}

/** Against `playAlong`, which hides its ship at A1. */
async function winDuel(user) {
  await user.seesHeading("Place your fleet");
  await user.loadFleet("1\n4 0 E 2\n");
  await expect.poll(() => user.cellsMarked("Your fleet", "ship")).toEqual(["A5", "B5"]);
  await user.press("Ready");
  const target = user.page.locator('[role="grid"]:not([aria-label="Your fleet"])');
  await user.seesHeading("Your turn");
  const board = await target.getAttribute("aria-label");
  for (const cell of ["A1", "B1"]) {
    await user.seesHeading("Your turn");
    await user.cell(board, cell).press("Enter");
    await user.cell(board, cell).and(user.page.locator('[aria-label*=","]')).waitFor();
  }
  await link(user, "Standings").waitFor();
}

async function createAccount(user) {
  await link(user, "Create an account").click();
  await user.seesHeading("Create an account");
  await user.page.getByLabel("Name", { exact: true }).fill(user.name);
  await user.page.keyboard.press("Tab");
  await user.page.keyboard.insertText(PASSWORD);
  await user.page.keyboard.press("Enter");
  await user.press("I have saved it");
}

test("a listed arena starts at its set time, pairs again, and turns a latecomer away", async () => {
  const host = await env.newUser("Host", { ...REDUCED_MOTION, timezoneId: "Asia/Kolkata" });
  const [ada, cy] = [await env.newUser("Ada", SMALL_PHONE), await env.newUser("Cy", SMALL_PHONE)];
  await host.open("/tournaments");
  await host.page.getByLabel("Title").fill("Lunch arena");
  await host.page.getByRole("radio", { name: /^Arena/ }).check();
  await host.page.getByText("Rules and length").click();
  await host.page.getByLabel("Board size").fill("5");
  await host.page.getByLabel("Ship lengths").fill("2");
  await host.page.getByText("More options").click();
  await host.page.getByLabel("List it").check();
  await host.page.getByLabel("At a set time").check();
  const startsAt = Math.ceil((Date.now() + 15_000) / 60_000) * 60_000;
  const inKolkata = new Date(startsAt + 5.5 * 3600_000).toISOString().slice(0, 16);
  await host.page.getByLabel("Starts at").fill(inKolkata);
  await host.press("Create the tournament");
  await host.sees("Starts in");
  const tournament = host.page.url().split("/").at(-1);
  const bo = await connectPeer(env.url);
  playAlong(bo, 5);
  const joined = await bo.must("tournament:join", { tournament, name: "Bo" });
  expect(joined.tournament.startsAt).toBe(startsAt);

  await ada.open("/tournaments");
  await ada.page.getByRole("link", { name: /Lunch arena/ }).waitFor();
  await ada.page.getByRole("link", { name: /Lunch arena/ }).click();
  await enter(ada);
  await bo.next("paired");
  await winDuel(ada);
  await winDuel(ada);

  await host.press("Close entry");
  await cy.open(`/t/${tournament}`);
  await cy.sees("Entry is closed, but you can follow it here.");
  await cy.page.getByRole("row", { name: /^1 Ada.* 4 2 2$/ }).waitFor();
  await env.checkAccessibility(cy);
  await host.press("Reopen entry");
  await enter(cy);
}, 240_000);

test("an entrant who misses a round is paused, returns, and is taken to the next", async () => {
  const rules = { size: 5, fleet: [2], turnSeconds: 5 };
  const cup = await hostTournament(env.url, { format: "round-robin", rules }, ["Bo", "Cy", "Di"]);
  const ada = await env.newUser("Ada", SMALL_PHONE);
  await ada.open(`/t/${cup.code}`);
  await enter(ada);
  await ada.page.goto("about:blank");
  await cup.send(cup.host, "start");
  const { games } = await cup.until(({ runningCount }) => runningCount === 2);
  const missed = games.find(({ names }) => names.includes("Ada"));
  const other = games.find((game) => game !== missed);
  const peerOf = (number) => cup.entrants[number - 1];
  const ships = [patrolBoatAt(0, 0)];
  for (const { room, entrants } of games) {
    for (const peer of entrants.flatMap((number) => peerOf(number) ?? [])) {
      await peer.must("join", { room });
      if (room === missed.room) await peer.must("place", { room, ships });
    }
  }
  // The other game begins late in the 15 s of placing, and so outlasts the missed one.
  await sleep(10_000);
  for (const number of other.entrants) {
    await peerOf(number).must("place", { room: other.room, ships });
  }
  await cup.until((view) => view.games.some(({ forfeit }) => forfeit));

  await ada.open(`/t/${cup.code}`);
  await ada.seesHeading("You are paused");
  await ada.sees("By forfeit.");
  await ada.press("Return");
  await ada.sees("You are in,");
  for (const peer of cup.entrants) playAlong(peer, 5);
  await peerOf(other.entrants[0]).must("resign", { room: other.room });
  await winDuel(ada);
  await winDuel(ada);
  await link(ada, "Standings").click();
  await ada.sees(/^You came/);
  await ada.page.getByRole("row", { name: /^\d Ada 2 / }).waitFor();
  await env.checkAccessibility(ada);
});

test("a guest who signs up during a game plays on, and keeps the entry", async () => {
  const cup = await hostTournament(env.url, { format: "round-robin" }, ["Bo", "Cy", "Di"]);
  for (const peer of cup.entrants) playAlong(peer, 5);
  const eve = await env.newUser("Eve", SMALL_PHONE);
  await eve.open(`/t/${cup.code}`);
  await enter(eve);
  await cup.send(cup.host, "start");
  await eve.seesHeading("Place your fleet");
  await eve.stopHints();
  await link(eve, "Sign in").click();
  await createAccount(eve);
  await eve.seesHeading("Place your fleet");
  await link(eve, "Cup").click();
  await eve.page.getByText("Go to your game").click();
  for (let round = 1; round <= 3; round++) await winDuel(eve);
  await link(eve, "Standings").click();
  await eve.seesHeading("You came 1st of 4");
});

test("a rated knockout leads through signing up, and shows the change of rating", async () => {
  env.allowConsoleError(/status of 404.*\/ratings/);
  const options = { format: "knockout", rules: { preset: "classic" }, rated: true, title: "Cup" };
  const rival = await (await signUp(env.url, "Rival")).connect();
  const tournament = (await rival.must("tournament:create", options)).tournament.code;
  await rival.must("tournament:join", { tournament });
  const fay = await env.newUser("Fay", SMALL_PHONE);
  await fay.open(`/t/${tournament}`);
  await link(fay, "Sign in to join").click();
  await createAccount(fay);
  await fay.press("Join");
  await fay.sees("You are in,");
  await rival.must("tournament:start", { tournament });

  await fay.press("Ready");
  const { room } = await rival.next("paired");
  await rival.must("join", { room });
  await rival.must("place", { room, random: true });
  await fay.page.getByRole("heading", { name: /turn$/ }).waitFor();
  await rival.must("resign", { room });
  await fay.sees(/\+\d+/);
  await fay.seesHeading("You came 1st of 2");
});

test("a knockout's finalist has a medal after a bye, and its screen outlives the node", async () => {
  const cup = await hostTournament(env.url, { format: "knockout" }, ["Bo", "Cy", "Di"]);
  const wall = await env.newUser("Wall", REDUCED_MOTION);
  await wall.open(`/t/${cup.code}/screen`);
  await wall.sees("3 players have joined");
  await cup.send(cup.host, "start");
  const { games, byes } = await cup.until(({ runningCount }) => runningCount === 1);
  const secretOf = (number) => ({ secret: cup.entrants[number - 1].secret });
  await env.crashAndRestart([wall]);

  const [loser, finalist] = [games[0].entrants[0], byes[0].entrant];
  for (const number of [loser, finalist]) {
    const peer = await connectPeer(env.url, secretOf(number));
    await peer.must("tournament:watch", { tournament: cup.code });
    const { room } = await peer.next("paired");
    await peer.must("join", { room });
    await peer.must("resign", { room });
  }
  await wall.page.locator('.podium > [data-rank="1"]').getByText(games[0].names[1]).waitFor();

  const phone = await env.newUser("Phone", SMALL_PHONE);
  await phone.open(`/t/${cup.code}`);
  const row = phone.page.getByRole("row", { name: byes[0].name });
  expect(await row.locator(".standings-rank").getAttribute("data-medal")).toBe("true");
  await env.checkAccessibility(phone);
});

test("a host on a phone starts a race with a random fleet, and reads its report", async () => {
  const host = await env.newUser("Host", SMALL_PHONE);
  await host.open("/tournaments");
  await host.page.getByLabel("Title").fill("Year 6");
  await host.page.getByRole("radio", { name: /^Race/ }).check();
  await host.press("Create the tournament");
  await host.seesHeading("Nobody has joined yet");
  const tournament = host.page.url().split("/").at(-1);
  const pupils = await Promise.all([0, 1, 2].map(() => connectPeer(env.url)));
  for (const pupil of pupils) await pupil.must("tournament:join", { tournament });
  await host.press("Start now");

  async function hunt(pupil, stride) {
    const { room } = await pupil.next("paired");
    await pupil.must("join", { room });
    for (let shot = 0; !pupil.events().some(({ type }) => type === "ended"); shot++) {
      const cell = (shot * stride) % 100;
      await pupil.send("fire", { room, cells: [{ row: Math.floor(cell / 10), col: cell % 10 }] });
    }
  }
  await Promise.all([1, 3, 7].map((stride, index) => hunt(pupils[index], stride)));
  await host.sees("Where everyone fired");
  expect(await host.page.getByText("Sank the fleet").count()).toBe(3);
  await env.checkAccessibility(host);
});
