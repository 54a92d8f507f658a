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
import { visitOnce } from "./offline-steps.ts";
import { announcements } from "./playing-steps.ts";

const env = useEnvironment();
const SMALL = { "Board size": "5", "Ship lengths": "2" };
const TARGET = "Medium computer's fleet";
const LOCAL_GAME = /\/local\/\w{8}$/;

const goHome = (user) => user.click(user.page.getByRole("link", { name: "Battleship" }));

async function offlineUser() {
  const user = await env.newUser("Ann", PHONE);
  await cutServer(env, user);
  await user.open("/");
  return user;
}

async function duelAtFirstShot() {
  const both = await env.newUser("", PHONE);
  await startForTwo(both, "Classic", SMALL);
  await takeDevice(both, "Ann");
  await placeInRow(both, 1);
  await takeDevice(both, "Bo");
  await placeInRow(both, 3);
  await takeDevice(both, "Ann");
  await both.seesHeading("Your turn");
  return both;
}

test("after one visit, a game is played, reloaded and reviewed with no server at all", async () => {
  const { user: ann, page, proxy } = await visitOnce(env, PHONE);
  proxy.switchTo("refusing");
  await ann.open("/");
  await ann.press("Play the computer");
  await ann.press("Ready");
  await ann.choose(TARGET, "A1");
  await ann.sees(/computer fired at/);
  expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringMatching(/aim-/)]);
  await page.reload();
  await ann.resign();
  await ann.press("Review");
  await page.locator(".heat").first().waitFor();
  await startForTwo(ann, "Salvo", {});
  await seesHandOver(ann, "Ann");
});

test("a server that hangs from the start gives way to a local game, and Back goes home", async () => {
  const ann = await env.newUser("Ann", PHONE);
  await cutServer(env, ann, "hanging");
  await ann.open("/");
  await ann.press("Play the computer");
  await ann.seesHeading("Place your fleet");
  expect(ann.page.url()).toMatch(LOCAL_GAME);
  await ann.page.goBack();
  await ann.button("Play the computer").waitFor();
});

test("the button makes a server game until the server falls silent, and both are listed", async () => {
  const ann = await env.newUser("Ann", PHONE);
  const { page } = ann;
  let isSilent = false;
  await page.routeWebSocket(/socket\.io/, (socket) => {
    socket.connectToServer().onMessage((text) => isSilent || socket.send(text));
  });
  await ann.open("/");
  await ann.press("Play the computer");
  await page.waitForURL(/\/r\/\w{8}$/);
  await goHome(ann);
  isSilent = true;
  await ann.press("Play the computer");
  await page.waitForURL(LOCAL_GAME);
  await startForTwo(ann, "Hunt", {});
  await seesHandOver(ann, "Ann");

  await cutServer(env, ann);
  await page.unrouteAll();
  await ann.open("/");
  const games = page.getByRole("region", { name: "Your games" }).getByRole("link");
  await expect.poll(() => games.count()).toBe(3);
  expect(await games.filter({ hasText: "On this device only" }).count()).toBe(2);
  await env.checkAccessibility(ann);
  await ann.click(games.filter({ hasText: "Under way" }));
  await seesHandOver(ann, "Ann");
});

test("a browser that goes offline plays on from the code that it has loaded", async () => {
  const ann = await env.newUser("Ann", PHONE);
  env.allowConsoleError(/ERR_INTERNET_DISCONNECTED|WebSocket/);
  await ann.open("/local");
  await ann.button("Start the game").waitFor();
  await goHome(ann);
  await ann.button("Play the computer").waitFor();
  await ann.page.context().setOffline(true);
  await ann.press("Play the computer");
  await ann.press("Ready");
  await ann.choose(TARGET, "A1");
  // The computer's worker cannot be fetched, so the page aims for it.
  await ann.sees(/computer fired at/);
  expect(await ann.page.getByText("Connection lost").count()).toBe(0);
});

test("a hunt has Show ships, and a second round in which the computer hunts", async () => {
  const ann = await offlineUser();
  await playComputer(ann, "Hunt its fleet", SMALL);
  await ann.press("Show ships");
  await ann.press("Yes, show them");
  await expect.poll(() => shownShips(ann)).toHaveLength(2);
  for (const cell of await shownShips(ann)) await ann.choose(TARGET, cell);
  await ann.sees("You sank the fleet in 2 shots. Marked game");
  await ann.press("Replay");
  await ann.sees("Before the first shot.");
  await ann.press("Rematch");
  await ann.press("Ready");
  await ann.sees("You: 2 shots, ships shown");
  await env.checkAccessibility(ann);
  await ann.page.getByRole("link", { name: "Last round" }).click();
  await ann.page.getByRole("link", { name: "Go to the rematch" }).waitFor();
  expect(ann.page.url()).toMatch(LOCAL_GAME);
});

test("on 100 by 100 the clock fires a salvo, and the computer answers from its worker", async () => {
  const ann = await offlineUser();
  const fleet = Array(200).fill(3).join(" ");
  const large = { "Board size": "100", "Ship lengths": fleet, "Seconds a turn": "4" };
  await playComputer(ann, "Salvo duel", large);
  const working = ann.page.waitForEvent("worker");
  await ann.press("Ready");
  expect((await working).url()).toContain("aim-worker");
  await ann.sees(/computer.?'s salvo/);
  await ann.page.reload();
  await expect.poll(async () => (await ann.statistics(TARGET)).Fired).toMatch(/^[24]\d\d$/);
});

test("neither a double tap, a held key nor Back shows a fleet to the wrong player", async () => {
  const both = await duelAtFirstShot();
  const { page } = both;
  await both.choose("Bo's fleet", "E5");
  await expect.poll(() => announcements(both)).toEqual([expect.stringMatching(/E5.*miss/i)]);
  await page.locator(".pass-bar :focus").waitFor();
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await seesHandOver(both, "Bo");
  await env.checkAccessibility(both);

  await takeDevice(both, "Bo");
  await both.choose("Ann's fleet", "E5");
  await page.locator(".pass-bar :focus").waitFor();
  // The second tap lands on the next screen's button as soon as that appears.
  await passButton(both).evaluate(async (button) => {
    button.click();
    await new Promise(requestAnimationFrame);
    document.querySelector(".hand-over button").click();
  });
  await takeDevice(both, "Ann");
  await both.seesHeading("Your turn");

  await goHome(both);
  await page.goBack();
  await takeDevice(both, "Ann");
  await page.goto("/rules");
  await page.goBack();
  await seesHandOver(both, "Ann");
});

test("a move in a second tab hides the fleet in the first", async () => {
  const first = await duelAtFirstShot();
  const second = new first.constructor(await first.page.context().newPage(), "");
  await second.open(first.page.url());
  await takeDevice(second, "Ann");
  await second.choose("Bo's fleet", "A3");
  await seesHandOver(first, "Bo");
  await second.resign();
  await first.sees(/Bo.? won/);
});

test("each of two players has their own zoom of a large board", async () => {
  const both = await env.newUser("", PHONE);
  await startForTwo(both, "Classic", { "Board size": "40" });
  for (const name of ["Ann", "Bo"]) {
    await takeDevice(both, name);
    await both.press("Ready");
  }
  await takeDevice(both, "Ann");
  const zooms = () =>
    both.page.evaluate(() => Object.keys(sessionStorage).filter((key) => /\.zoom\./.test(key)));
  async function fireAndPass(board, next) {
    await both.board(board).locator('[tabindex="0"]').press("Enter");
    await both.click(passButton(both));
    await takeDevice(both, next);
    await both.seesHeading("Your turn");
  }
  const own = both.page.getByRole("region", { name: "Your fleet" });
  await own.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(zooms).toContainEqual(expect.stringMatching(/fleet0$/));
  await fireAndPass("Bo's fleet", "Bo");
  expect(await zooms()).toEqual([]);
  await fireAndPass("Ann's fleet", "Ann");
  expect(await zooms()).toContainEqual(expect.stringMatching(/fleet0$/));
});

test("two players' hunt is scored over two rounds", async () => {
  const both = await env.newUser("", PHONE);
  await startForTwo(both, "Hunt", SMALL);
  for (const [hider, hunter, cells] of [
    ["Ann", "Bo", ["A1", "B1"]],
    ["Bo", "Ann", ["E5", "A1", "B1"]],
  ]) {
    if (hider === "Bo") await both.press("Rematch");
    await takeDevice(both, hider);
    await placeInRow(both, 1);
    await takeDevice(both, hunter);
    await both.seesHeading("Your turn");
    expect(await shownShips(both)).toEqual([]);
    for (const cell of cells) await both.click(both.cell(`${hider}'s fleet`, cell));
  }
  await both.sees(/Bo.? took the two rounds by 1 shot/);
  await env.checkAccessibility(both);
});

test("a game that cannot be saved says so, and one that is damaged or missing does too", async () => {
  const both = await env.newUser("", PHONE);
  const { page } = both;
  await both.open("/local");
  await both.button("Start the game").waitFor();
  await env.checkAccessibility(both);
  await both.press("Start the game");
  await seesHandOver(both, "Player 1");
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage.setItem(key, "{");
  });
  await page.reload();
  await both.sees("The saved game is damaged.");

  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Blocked", "SecurityError");
      },
    });
  });
  await startForTwo(both, "Classic", SMALL);
  await takeDevice(both, "Ann");
  await both.seesHeading("Place your fleet");
  await both.sees("This browser cannot save the game.");
  await page.reload();
  await both.sees("It is not in this browser.");
});
