/** An account's games across devices, and what ends: a sign-in, a subscription, an opponent. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { startPushService } from "../server/notifications/push-service.ts";
import {
  FLEET,
  historyOf,
  PASSWORD,
  signUp,
  startDuel,
  startService,
} from "../support/accounts.ts";
import { connectPeer } from "../support/peer.ts";
import { startSlowLink } from "../support/slow-link.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { PHONE } from "./playing-steps.ts";

const env = useEnvironment();
/** The browser logs each refusal, such as that of ratings which are not ready. */
const REFUSED = /status of 40[14].*\/api\//;

const newService = (options = {}) =>
  startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`, options);
const yourGames = ({ page }) => page.getByRole("region", { name: "Your games" });
const link = ({ page }, name) => page.getByRole("link", { name, exact: true });
const codeOf = ({ page }) => page.url().split("/").at(-1);

/** Signed in as `name`, if there is one. */
async function newDevice(baseURL, name?, options = {}) {
  env.allowConsoleError(REFUSED);
  const { viewport } = PHONE;
  const user = await env.newUser("Cy", { ...REDUCED_MOTION, viewport, baseURL, ...options });
  const data = { name, password: PASSWORD };
  if (name) expect((await user.page.request.post("/api/sessions", { data })).ok()).toBe(true);
  return user;
}

test("a rated quick match and its rematch change the ratings, and are listed on another device", async () => {
  const { url } = await newService();
  const [account] = await Promise.all(["Ann", "Bo"].map((name) => signUp(url, name)));
  const [ann, bo] = [await newDevice(url, "Ann"), await newDevice(url, "Bo")];
  for (const user of [ann, bo]) {
    await user.open("/");
    await user.showChoices("a stranger");
    await user.page.locator(".card", { hasText: "Quick match" }).getByLabel("Rated").check();
    await user.press("Find an opponent");
  }
  const changes = ann.page.getByRole("status", { name: "Rating changes" });
  async function playAndLose(loser) {
    await Promise.all([ann, bo].map((user) => user.press("Ready")));
    await ann.sees("This game is rated.");
    await loser.resign();
  }
  await playAndLose(bo);
  await expect.poll(() => changes.textContent()).toMatch(/Ann 1662.*\+162Bo 1338.*-162/);

  await bo.press("Rematch");
  await ann.press("Accept rematch");
  await playAndLose(ann);
  await expect.poll(() => changes.textContent()).toMatch(/Ann 14\d\d.*-2\d\dBo 15\d\d.*\+2\d\d/);

  await historyOf(account, 2);
  const other = await newDevice(url, "Ann");
  await other.open("/");
  const rows = yourGames(other).getByRole("link");
  await expect
    .poll(() => rows.allTextContents())
    .toEqual([
      expect.stringMatching(/^Against Bo.*Rated duel.*Lost$/),
      expect.stringMatching(/^Against Bo.*Rated duel.*Won$/),
    ]);
  await rows.first().click();
  await other.page.getByRole("status", { name: "Rating changes" }).getByText("Ann").waitFor();
});

test("a challenge is accepted on the home page, and an erased opponent leaves a game without a name", async () => {
  const { url } = await newService();
  const [account, bo] = await Promise.all(["Ann", "Boris"].map((name) => signUp(url, name)));
  const peer = await bo.connect();
  const challenge = { rules: { preset: "classic" }, challenge: "Ann", rated: true };
  const { room } = (await peer.must("create", challenge)).view;
  await peer.must("place", { room, ships: FLEET });
  const ann = await newDevice(url, "Ann");
  const shown = () => ann.page.locator("body").textContent();
  await ann.open("/");
  await ann.press("Accept");
  await ann.press("Ready");
  await ann.board("Boris's fleet").waitFor();
  await peer.must("chat", { room, text: "Goodbye" });
  await ann.sees("Goodbye");

  expect(await bo.delete("/me", { password: PASSWORD })).toMatchObject({ code: "ok" });
  await ann.seesHeading("You won");
  await expect.poll(shown).not.toMatch(/Boris|Goodbye/);
  await ann.press("Rematch");
  await ann.sees("Nobody is in the other seat.");
  await historyOf(account, 1);
  await ann.goHome();
  await yourGames(ann).getByText("Won").waitFor();
  expect(await shown()).not.toMatch(/Boris|guest/);
  await ann.open("/u/Ann");
  await ann.page.getByRole("link", { name: /^Won: replay/ }).click();
  await ann.seesHeading("You won");
  expect(await shown()).not.toMatch(/Boris|Goodbye/);
});

test("a slow hunt is played while its hider is away", async () => {
  const { url } = await newService();
  const hunter = await newDevice(url);
  await hunter.open("/");
  await hunter.page.getByText("Hunt options").click();
  await hunter.page.locator("details[open]").getByLabel("Pace").selectOption("1 day a turn");
  await hunter.press("Hunt a friend's fleet");
  await hunter.sees("This is a slow game");
  const [room, hider] = [codeOf(hunter), await connectPeer(url)];
  await hunter.open("/");
  await hider.must("join", { room, name: "Bo" });
  await hider.must("place", { room, ships: FLEET });
  await hider.must("leave", { room });

  await yourGames(hunter)
    .getByRole("link", { name: /Against Bo.*Hunting.*Your turn.*1d left/ })
    .click();
  for (const [cell, mark] of Object.entries({ A1: "hit", J10: "miss" })) {
    await hunter.choose("Bo's fleet", cell);
    await hunter.cell("Bo's fleet", cell, mark).waitFor();
  }
  expect(await hunter.page.getByRole("timer").last().textContent()).toBe("1d");
  expect(await hunter.page.locator(".absence").count()).toBe(0);
});

test("push is turned on in the account page, and signing out drops the subscription", async () => {
  const service = await startPushService();
  const { url, database } = await newService({ pushServices: [service.origin] });
  const { name } = await signUp(url);
  const ann = await newDevice(url, name, { permissions: ["notifications"] });
  const { page } = ann;
  let isUnsubscribed = false;
  await page.exposeFunction("noteUnsubscribed", () => (isUnsubscribed = true));
  // The browser must never reach its real push service.
  await page.addInitScript(`{
    const json = ${JSON.stringify(service.newBrowser().subscription)};
    const subscription = { ...json, toJSON: () => json, unsubscribe: () => noteUnsubscribed() };
    PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => subscription;
  }`);
  const subscriptions = () => database.selectFrom("pushSubscriptions").selectAll().execute();
  const control = page.getByLabel("Notify me on this device");
  await ann.open("/account");
  await control.check();
  await expect.poll(subscriptions).toHaveLength(1);

  await ann.press("Sign out");
  await ann.sees("You are signed out.");
  expect(await subscriptions()).toEqual([]);
  await expect.poll(() => isUnsubscribed).toBe(true);
  await page.request.post("/api/sessions", { data: { name, password: PASSWORD } });
  await ann.open("/account");
  expect(await control.isChecked()).toBe(false);
});

test("Use a passkey signs in, and then offers to move the guest's game", async () => {
  const { url } = await newService();
  const account = await signUp(url);
  const user = await newDevice(url.replace("127.0.0.1", "localhost"), account.name);
  const { page } = user;
  // Otherwise the virtual authenticator accepts the name field's offer at once.
  await page.addInitScript(
    "PublicKeyCredential.isConditionalMediationAvailable = async () => false",
  );
  await user.open("/account");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      ...{ protocol: "ctap2", transport: "internal", hasResidentKey: true },
      ...{ hasUserVerification: true, isUserVerified: true },
    },
  });
  await page.locator("summary", { hasText: "Add a passkey" }).press("Enter");
  await page.locator("details[open] input:visible").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await user.sees("The passkey is added.");
  await user.press("Sign out");
  await user.sees("You are signed out.");

  await user.press("Duel a friend");
  await user.seesHeading("Place your fleet");
  const room = codeOf(user);
  await user.stopHints();
  await link(user, "Sign in").click();
  await user.press("Use a passkey");
  await user.press("Add it to my account");
  await user.seesHeading("Place your fleet");
  expect((await account.get("/me/games")).games).toMatchObject([{ room }]);
});

test("a page whose sign-in was ended while it was offline starts afresh as a guest's", async () => {
  env.allowConsoleError(/WebSocket connection to|net::ERR_/);
  const { url } = await newService();
  const account = await signUp(url, "Annabel");
  const { room } = await startDuel(await account.connect(), await connectPeer(url));
  const network = await startSlowLink(Number(new URL(url).port));
  const ann = await newDevice(`http://127.0.0.1:${network.port}`, account.name);
  await ann.open(`/r/${room}`);
  await ann.button("Resign").waitFor();

  network.cut();
  network.freeze();
  await ann.seesConnection("lost");
  const { sessions } = await account.get("/sessions");
  await account.delete(`/sessions/${sessions.find(({ current }) => !current).id}`);
  // The page's first question about its sign-in is lost.
  await ann.page.route("**/api/me", (route) => route.abort(), { times: 1 });
  network.thaw();
  await ann.sees("You are signed out.");
  await link(ann, "Sign in").first().waitFor();
  expect(await ann.page.evaluate("JSON.stringify(localStorage)")).not.toContain(account.name);
});

test("a guest finds the privacy page and the recovery, and both are accessible", async () => {
  const user = await newDevice((await newService()).url);
  await user.open("/");
  await link(user, "Privacy").click();
  await user.seesHeading("Privacy");
  await env.checkAccessibility(user);
  await link(user, "Sign in").click();
  await link(user, "Forgot your password?").click();
  await user.page.getByLabel("Name").fill("Nobody");
  await user.page.getByLabel("Recovery code").fill("wrong");
  await user.page.getByLabel("New password").fill(PASSWORD);
  await user.press("Set the new password");
  await user.sees("The name or the recovery code is wrong.");
  await env.checkAccessibility(user);
});
