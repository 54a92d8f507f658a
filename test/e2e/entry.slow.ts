/** The ways into a room, for users who tap twice, leave, mistype or lose their link. */
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { AppDriver, REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment();
const PHONE = { ...REDUCED_MOTION, viewport: { width: 320, height: 568 }, hasTouch: true };

function program(secret = newSecret()) {
  const client = connect(env.url, { secret });
  onTestFinished(() => client.close());
  return client;
}

const codeOf = ({ page }) => new URL(page.url()).pathname.split("/")[2];
const games = ({ page }) => page.getByRole("region", { name: "Your games" }).getByRole("link");

async function newTab({ page }, link) {
  const tab = new AppDriver(await page.context().newPage(), "");
  await tab.open(link);
  return tab;
}

async function sitDown(user, { code }) {
  await user.open(`/r/${code}`);
  await user.press("Take the seat");
  await user.seesHeading("Place your fleet");
}

test("a double tap does not press what its first half put there, quick presses count, and Ready is in sight", async () => {
  const ann = await env.newUser("", PHONE);
  const { page } = ann;
  const devtools = await page.context().newCDPSession(page);
  // The taps carry their own times, so that a busy machine cannot stretch the gap between them.
  async function doubleTap(control, between) {
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await control.boundingBox();
    const point = { x: x + width / 2, y: y + height / 2 };
    const startedAt = Date.now() / 1000;
    for (const timestamp of [startedAt, startedAt + 0.25]) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        const event = { type, ...point, button: "left", clickCount: 1, timestamp };
        await devtools.send("Input.dispatchMouseEvent", event);
      }
      if (timestamp === startedAt) await between?.();
    }
  }

  await ann.open("/");
  await doubleTap(ann.button("Find an opponent"), () => ann.seesHeading("Looking for an opponent"));
  await page.getByRole("dialog").getByText("A turn lasts 30 s, and placing 90 s.").waitFor();
  await program().quickMatch({ preset: "classic" });
  await ann.seesHeading("Place your fleet");
  for (const viewport of [{ width: 568, height: 320 }, PHONE.viewport]) {
    await page.setViewportSize(viewport);
    for (const part of [
      ann.button("Ready"),
      page.locator(".placing-clock"),
      ann.board("Your fleet"),
    ]) {
      const { y, height } = await part.boundingBox();
      expect(y).toBeGreaterThanOrEqual(0);
      expect(y + height).toBeLessThanOrEqual(viewport.height);
    }
  }

  await ann.open("/");
  const play = ann.button("Play the computer");
  // Both buttons are put on one spot, as some screen size would put them.
  const pin = (button) =>
    Object.assign(button.style, { position: "fixed", inset: "40% 10%", zIndex: 1 });
  await play.evaluate(pin);
  await doubleTap(play, () => ann.button("Ready").evaluate(pin));
  await ann.button("Ready").evaluate((button) => button.removeAttribute("style"));
  const dealt = await ann.cellsMarked("Your fleet", "ship");
  await doubleTap(ann.button("Shuffle"));
  await ann.press("Undo");
  expect(await ann.cellsMarked("Your fleet", "ship")).not.toEqual(dealt);
  await ann.press("Undo");
  expect(await ann.cellsMarked("Your fleet", "ship")).toEqual(dealt);
});

test("with spectators off, a rematch reaches an asker who went home, or who has only its link", async () => {
  const bo = program();
  const first = await bo.create({ name: "Bo", watchable: false, rules: { turnSeconds: 60 } });
  const ann = await env.newUser("", PHONE);
  await ann.enterCode(`Play me (http://elsewhere.test/r/${first.code}). Now!`);
  await ann.seesHeading("Bo invites you to a duel");
  await ann.sees("A turn lasts 60 s, and placing 180 s.");
  await ann.press("Take the seat");

  async function askAndLeave(room, path) {
    await ann.seesHeading("Place your fleet");
    await room.resign();
    await ann.click(ann.page.getByRole("button", { name: /rematch/i }));
    await room.until(({ seats }) => seats.some((seat) => seat.wantsRematch));
    await ann.open(path);
  }
  async function accept(room) {
    await room.rematch();
    return bo.join((await room.until(({ next }) => next !== null)).next);
  }

  await askAndLeave(first, "/");
  await ann.sees("Rematch offered");
  const second = await accept(first);
  await ann.sees("Your rematch against Bo is on.");
  expect(await games(ann).allTextContents()).toContainEqual(expect.stringMatching(/Place your/));
  expect(second.view.seats[0].online).toBe(false);
  await env.checkAccessibility(ann);
  await ann.page.getByRole("link", { name: "Go to the rematch" }).click();

  env.allowConsoleError(/404/);
  await askAndLeave(second, "/r/ABCD2345");
  const third = await accept(second);
  await ann.open(`/r/${third.code}`);
  await ann.seesHeading("Place your fleet");
});

test("neither a mistyped private link nor a remembered secret takes the free seat", async () => {
  const secret = newSecret();
  const host = program(secret);
  const { code } = await host.create();
  const wrong = (secret.startsWith("a") ? "b" : "a") + secret.slice(1);
  const ann = await env.newUser("", PHONE);
  await ann.page.goto(`/r/${code}#seat=${wrong}`);
  await ann.press("Continue in this browser");
  await ann.seesHeading("This private link opens no seat");
  await ann.press("Open the room without it");
  await ann.page.evaluate(
    ({ room, secret }) => {
      const record = JSON.stringify({ room, secret, game: null });
      globalThis.localStorage.setItem(`battleship.seat.${room}.${secret}`, record);
      globalThis.sessionStorage.setItem(`battleship.tab.${room}`, record);
    },
    { room: code, secret: wrong },
  );
  await ann.page.reload();
  await ann.button("Take the seat").waitFor();
  expect((await host.preview(code)).seats[1]).toBeNull();
});

test("an unseated guest is told so in every tab, and loses the game from Your games", async () => {
  const bo = program();
  const [present, absent] = [await bo.create(), await bo.create()];
  const ann = await env.newUser("", PHONE);
  await sitDown(ann, absent);
  await sitDown(ann, present);
  await absent.unseat();
  await program().join(absent.code);
  await present.unseat();
  await ann.seesHeading("The host has freed your seat");
  await env.checkAccessibility(ann);
  await ann.page.reload();
  await ann.seesHeading("The host has freed your seat");
  const tab = await newTab(ann, `/r/${present.code}`);
  await tab.seesHeading("The host has freed your seat");
  await tab.page.getByRole("link", { name: "Start a game of your own" }).click();
  await tab.sees("Games that you play in this browser are kept here.");
  expect((await bo.preview(present.code)).seats[1]).toBeNull();
});

test("cancelling on a dead link is shown as pending, and a match made meanwhile is called off", async () => {
  const ann = await env.newUserOnSlowLink("", PHONE);
  await ann.open("/");
  await ann.showChoices("a stranger");
  await ann.page.getByRole("radio", { name: "Salvo" }).check();
  const queued = new Promise((resolve) => {
    ann.page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => /^43\d+\[\{"ok":true/.test(payload) && resolve());
    });
  });
  await ann.press("Find an opponent");
  await queued;
  ann.link.freeze();
  await ann.press("Cancel");
  await ann.sees("The server has not confirmed it yet.");
  const match = await program().quickMatch({ preset: "salvo" });
  ann.link.thaw();
  await ann.sees("That game was called off.");
  expect((await match.until(({ phase }) => phase === "ended")).reason).toBe("aborted");
  expect(new URL(ann.page.url()).pathname).toBe("/");
});

test("an arranged fleet outlives its tab, and is sent before the placing clock runs out", async () => {
  const ann = await env.newUser("", PHONE);
  await ann.open("/");
  await ann.showChoices("a friend");
  await ann.page.getByText("Duel options").click();
  await ann.page.locator("details[open]").getByLabel("Seconds a turn").fill("2");
  await ann.press("Duel a friend");
  await ann.press("Shuffle");
  const [code, arranged] = [codeOf(ann), await ann.cellsMarked("Your fleet", "ship")];
  await ann.page.close();

  const guest = await program().join(code);
  await guest.place({ random: true });
  expect(guest.view).toMatchObject({ waitForBoth: true, phase: "placing" });
  const tab = await newTab(ann, `/r/${code}`);
  await tab.sees("This fleet is sent when time is up.");
  expect((await guest.until(({ phase }) => phase !== "placing")).phase).toBe("firing");
  await tab.button("Ready").waitFor({ state: "detached" });
  expect(await tab.cellsMarked("Your fleet", "ship")).toEqual(arranged);
});

test("a Sea Battle against the computer opens on an 8 board, under the default limits", async () => {
  const ann = await env.newUser("", PHONE);
  await ann.open("/");
  await ann.showChoices("the computer");
  await ann.page.getByText("Game options").click();
  await ann.page.locator("details[open]").getByLabel("Board size").fill("8");
  await ann.page.getByLabel("Game against the computer").selectOption("Sea Battle duel");
  await ann.press("Play the computer");
  await ann.sees("8 by 8, ships of 4, 3, 3");
  await ann.press("Ready");
  await ann.sees("Your turn");
});
