/** Profiles, leaderboards, a room's ratings, archived games, and guests beside accounts. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../../shared/core/limits.ts";
import {
  FLEET,
  historyOf,
  PASSWORD,
  signUp,
  startDuel,
  startService,
} from "../support/accounts.ts";
import { launchBrowser, openPage } from "../support/browser.ts";
import { connectPeer } from "../support/peer.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { AppDriver, REDUCED_MOTION } from "./app-driver.ts";
import { checkAccessibility } from "./environment.ts";

const PHONE = { width: 360, height: 640 };
/** The browser logs each refusal, such as that of ratings which are not ready. */
const REFUSAL = /status of 40[14].*\/api\//;

let browser;
beforeAll(async () => void (browser = await launchBrowser()));
afterAll(() => browser?.close());

/** `person` is signed in, if there is one. */
async function openBrowser(url: string, person?) {
  const opened = await openPage(browser, { baseURL: url, viewport: PHONE, ...REDUCED_MOTION });
  const { page, errors } = opened;
  onTestFinished(async () => {
    await opened.close();
    expect(errors.filter((error) => !REFUSAL.test(error))).toEqual([]);
  });
  if (person) {
    const data = { name: person.name, password: PASSWORD };
    expect((await page.request.post("/api/sessions", { data })).ok()).toBe(true);
  }
  return new AppDriver(page, person?.name ?? "");
}

async function startPair() {
  const service = await startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`, {
    rateLimits: false,
  });
  const [ann, bo] = await Promise.all(["Ann Ö", "Bo"].map((name) => signUp(service.url, name)));
  return { ...service, ann, bo, a: await ann.connect(), b: await bo.connect() };
}

async function downloadOf(user: AppDriver, name: string | RegExp) {
  const started = user.page.waitForEvent("download");
  await user.page.getByRole("button", { name }).first().press("Enter");
  return JSON.parse(await readFile(await (await started).path(), "utf8"));
}

test("a rated game shows its change, and its profile entry opens after the log has expired", async () => {
  const { url, data, ann, a, b } = await startPair();
  const { room, seats } = await startDuel(a, b, { rated: true });
  for (const peer of seats) await peer.must("fire", { room, cells: [{ row: 0, col: 1 }] });
  await b.must("chat", { room, text: "Good luck" });
  const user = await openBrowser(url, ann);
  const { page } = user;
  const players = page.getByRole("region", { name: "Players" });
  await user.open(`/r/${room}`);
  await user.sees("This game is rated.");
  await expect.poll(() => players.getByText("1500").count()).toBe(2);
  await b.must("resign", { room });
  const changes = page.getByRole("status", { name: "Rating changes" });
  await expect.poll(() => changes.textContent()).toMatch(/Ann Ö 1662.*\+162Bo 1338.*-162/);

  data.logs.delete(room);
  await players.getByRole("link", { name: "Ann Ö" }).press("Enter");
  await user.seesHeading("Ann Ö");
  await page.getByRole("img", { name: /rating after one game: 1662/ }).waitFor();
  await user.sees("Most often B1");
  await user.sees("Unlisted");
  await checkAccessibility(user);
  expect(await downloadOf(user, /^Download the game against Bo/)).toMatchObject({ room });
  expect((await downloadOf(user, "Download all")).games).toMatchObject([{ record: { room } }]);

  await page.getByRole("link", { name: /^Won: replay the game against Bo/ }).press("Enter");
  await page.getByRole("slider").waitFor();
  await user.sees("Good luck");
  await page.locator(".fairness[data-tone=proved], .fairness[data-tone=partial]").waitFor();
  expect(await page.getByRole("textbox").or(user.button("Rematch")).count()).toBe(0);
  expect(await downloadOf(user, /^Download/)).toMatchObject({ room });
  await user.button("Review").press("Enter");
  await page
    .getByRole("img", { name: /chance/i })
    .first()
    .waitFor();
});

test("another player's profile pages its listed games, and the leaderboard leads to it", async () => {
  const { url, database, ann, bo, a, b } = await startPair();
  let room;
  for (let count = 1; count <= LIMITS.ratedGamesPerPairPerDay + 2; count++) {
    if (count === LIMITS.ratedGamesPerPairPerDay + 1) await historyOf(ann, count - 1);
    ({ room } = await startDuel(a, b, { rated: true, listed: count > 1 }));
    await (count % 2 ? b : a).must("resign", { room });
  }
  await historyOf(ann, LIMITS.ratedGamesPerPairPerDay + 2);
  await database.updateTable("ratings").set({ deviation: 60, board: "people" }).execute();
  const user = await openBrowser(url, bo);
  const { page } = user;
  await user.open(`/r/${room}/watch`);
  await user.sees("at most 20 rated games against each other");

  await user.open("/leaderboard");
  await page.getByRole("table").waitFor();
  await checkAccessibility(user);
  await page.getByRole("radio", { name: "People" }).press("ArrowRight");
  await user.sees("Nobody is ranked yet");
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("link", { name: "Ann Ö" }).press("Enter");

  await user.button("Follow").press("Enter");
  await user.button("Unfollow").waitFor();
  expect((await bo.get("/me/following")).players).toMatchObject([{ name: "Ann Ö" }]);
  const challenge = page.getByRole("link", { name: "Challenge", exact: true });
  expect(await challenge.getAttribute("href")).toBe("/?challenge=Ann%20%C3%96");
  const games = page.getByRole("link", { name: /replay the game/ });
  await user.button("Show older games").press("Enter");
  await expect.poll(() => games.count()).toBe(21);
  expect(await games.last().and(page.locator(":focus")).count()).toBe(1);
  expect(await page.getByText(/Your habits|Download all|Unlisted/).count()).toBe(0);

  await user.open("/u/Nobody");
  await user.seesHeading("No such player");
});

test("a guest who types an account's name is shown as a guest, until they sign up", async () => {
  const { url, b } = await startPair();
  const guest = await connectPeer(url);
  const options = { rules: { preset: "classic" }, name: "Ann Ö ✓", listed: true };
  const { room } = (await guest.must("create", options)).view;
  const user = await openBrowser(url);
  const { page } = user;
  await user.open("/");
  await page.getByRole("link", { name: /Ann Ö ✓ guest/ }).press("Enter");
  await page.getByText(/^From Ann Ö ✓ guest$/).waitFor();

  await b.must("join", { room });
  for (const peer of [guest, b]) await peer.must("place", { room, ships: FLEET });
  await user.open(`/r/${room}/watch`);
  const players = page.getByRole("region", { name: "Players" });
  await players.getByText("Ann Ö ✓ guest").waitFor();
  expect(await players.getByRole("link").allTextContents()).toEqual(["Bo"]);
  await b.must("chat", { room, text: "Who is that?" });
  await guest.must("chat", { room, text: "It is me" });
  await page.getByRole("log", { name: "Messages" }).getByText("Ann Ö ✓ guest It is me").waitFor();
  await page
    .locator("[aria-live=polite]")
    .getByText(/\(guest\).*It is me/)
    .waitFor();

  const cy = await signUp(url, "Cy", { bot: true });
  await cy.post("/me/seats", { seats: [{ room, secret: guest.secret }] });
  await players.getByRole("link", { name: "Cy" }).waitFor();
  await players.getByText("Cy bot").waitFor();
});
