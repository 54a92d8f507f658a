/** Challenges, rated and slow games, notices and Web Push, in the browser. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { startPushService } from "../server/notifications/push-service.ts";
import { FLEET, PASSWORD, signUp, startService } from "../support/accounts.ts";
import { PLAIN_HOST } from "../support/browser.ts";
import { connectPeer } from "../support/peer.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { PHONE, tabTo } from "./playing-steps.ts";

const env = useEnvironment();
const DAY_SECONDS = 86_400;

const newService = (options = {}) =>
  startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`, options);
const newUser = (baseURL, options = {}) =>
  env.newUser("Ann", { ...REDUCED_MOTION, viewport: PHONE.viewport, baseURL, ...options });
const yourGames = ({ page }) => page.getByRole("region", { name: "Your games" });
const codeOf = ({ page }) => page.url().split("/").at(-1);

/** Notes each notification once the browser has shown it. `getNotifications` can race with that. */
const NOTE_SHOWN = `{
  const { showNotification } = ServiceWorkerRegistration.prototype;
  self.shown = [];
  ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
    await showNotification.call(this, title, options);
    shown.push([options.tag, title]);
  };
}`;

async function signedUpUser(url) {
  const user = await newUser(url);
  await user.page.request.post("/api/accounts", { data: { name: "Ann", password: PASSWORD } });
  return user;
}

async function pressByKeyboard(user, control, key = "Enter") {
  await tabTo(user, control);
  await user.page.keyboard.press(key);
}

test("a challenge arrives as a notice, and is declined or accepted by keyboard", async () => {
  const { url } = await newService();
  const [ann, bo] = [await signedUpUser(url), await (await signUp(url, "Bo")).connect()];
  await ann.open("/");
  await ann.sees("Your games appear here");
  await expect
    .poll(async () => (await ann.page.request.get("/api/players/Ann")).json())
    .toMatchObject({ online: true });

  const rules = { preset: "salvo", turnSeconds: 3 * DAY_SECONDS };
  await bo.must("create", { rules, challenge: "ann", rated: true });
  await ann.page.getByRole("status").getByRole("link", { name: "Bo challenges you" }).waitFor();
  await yourGames(ann).getByText("Rated · Salvo · 10 by 10 · 3 days a turn").waitFor();
  expect((await yourGames(ann).boundingBox()).y).toBeLessThan(PHONE.viewport.height - 100);
  await env.checkAccessibility(ann);
  await pressByKeyboard(ann, ann.button("Decline"));
  expect(await bo.next("ended")).toMatchObject({ abortCause: "declined" });
  await ann.button("Decline").waitFor({ state: "detached" });

  const { view } = await bo.must("create", { rules, challenge: "Ann" });
  const guest = await newUser(url);
  await guest.open(`/r/${view.room}`);
  await guest.sees("The seat is kept for one player");
  await ann.page.getByRole("status").getByRole("link", { name: "Bo challenges you" }).click();
  await ann.seesHeading("A challenge from Bo");
  await ann.sees("A turn lasts 3 days, and placing 9 days. One missed turn loses the game.");
  await pressByKeyboard(ann, ann.button("Accept"));
  await ann.seesHeading("Place your fleet");
  expect(await ann.page.getByRole("timer").last().textContent()).toBe("9d");
});

test("a guest's slow games lead the home page by deadline, and a move offers the next", async () => {
  const { url } = await newService();
  const ann = await newUser(url.replace("127.0.0.1", PLAIN_HOST));
  const { page } = ann;
  for (const [name, days] of [
    ["Bo", 14],
    ["Cy", 1],
  ]) {
    const host = await connectPeer(url);
    const rules = { turnSeconds: days * DAY_SECONDS };
    const { room } = (await host.must("create", { name, rules, seat: 1 })).view;
    await host.must("place", { room, ships: FLEET });
    await host.must("leave", { room });
    await ann.open(`/r/${room}`);
    await ann.sees("One missed turn loses the game.");
    await ann.takeSeat();
    await ann.sees("This is a slow game");
    await ann.button("Ready").waitFor();
    expect(await page.getByRole("timer").last().textContent()).toBe(`${3 * days}d`);
    await ann.press("Ready");
    await ann.seesHeading("Your turn");
  }
  expect(await page.getByLabel("Notify me").count()).toBe(0);

  await ann.open("/");
  const rows = yourGames(ann).getByRole("link");
  await expect
    .poll(() => rows.allTextContents())
    .toEqual([
      expect.stringMatching(/^Against Cy.*Your turn1d left$/),
      expect.stringMatching(/^Against Bo.*Your turn14d left$/),
    ]);
  await rows.first().click();
  await ann.choose("Cy's fleet", "J10");
  const next = page.getByRole("link", { name: "Next game: Bo" });
  await next.waitFor();
  await env.checkAccessibility(ann);
  await pressByKeyboard(ann, next);
  await ann.board("Bo's fleet").waitFor();
  await ann.seesHeading("Your turn");
});

test("push is sent to a browser that asks for it, shown by its worker, and turned off", async () => {
  const service = await startPushService();
  const mock = service.newBrowser();
  const { url, database } = await newService({ pushServices: [service.origin] });
  const ann = await newUser(url, { permissions: ["notifications"] });
  const { page } = ann;
  // The browser must never reach its real push service.
  await page.addInitScript(`{
    const json = ${JSON.stringify(mock.subscription)};
    const subscription = { ...json, toJSON: () => json, unsubscribe: async () => true };
    PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => subscription;
  }`);
  const devTools = await page.context().newCDPSession(page);
  let registrationId;
  devTools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => {
    registrationId ??= registrations[0]?.registrationId;
  });
  await devTools.send("ServiceWorker.enable");
  const subscribed = async () =>
    (await database.selectFrom("pushSubscriptions").selectAll().execute()).length;
  async function invite() {
    await ann.open("/");
    await ann.showChoices("a friend");
    await page.getByLabel("Pace").first().selectOption("1 day a turn");
    await ann.press("Duel a friend");
    await page.getByLabel("Notify me on this device").waitFor();
    return codeOf(ann);
  }

  const first = await invite();
  expect(await subscribed()).toBe(0);
  await page.getByLabel("Notify me on this device").check();
  await expect.poll(subscribed).toBe(1);
  const second = await invite();
  await expect.poll(subscribed).toBe(2);

  const bo = await connectPeer(url);
  await bo.must("join", { room: first, name: "Bo" });
  await expect.poll(mock.delivered).toEqual([{ kind: "joined", room: first, name: "Bo" }]);
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(NOTE_SHOWN);
  const data = JSON.stringify(mock.delivered()[0]);
  await devTools.send("ServiceWorker.deliverPushMessage", { origin: url, registrationId, data });
  await expect.poll(() => worker.evaluate("shown")).toEqual([[first, "Bo has joined your game"]]);
  // Only a real click may open a window, so the test sees which one is asked for.
  const opened = worker.evaluate(`new Promise((resolve) => {
    clients.openWindow = resolve;
    const notification = { tag: "${first}", close() {} };
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  })`);
  expect(await opened).toBe(`/r/${first}`);

  await page.evaluate(NOTE_SHOWN);
  await page.evaluate(
    `Object.defineProperty(document, "hidden", { value: true, configurable: true })`,
  );
  await bo.must("join", { room: second });
  await expect.poll(() => page.evaluate("shown")).toEqual([[second, "Your opponent has joined"]]);
  expect(mock.delivered()).toHaveLength(1);

  await page.getByLabel("Notify me on this device").uncheck();
  await expect.poll(subscribed).toBe(0);
  // The app still needs it to open offline.
  expect(await page.evaluate("navigator.serviceWorker.getRegistration().then(Boolean)")).toBe(true);
});
