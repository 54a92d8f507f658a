/** Signing up, in and out in a browser, and what becomes of its games and its storage. */
import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { PASSWORD, signUp, visitor } from "../support/accounts.ts";
import { AppDriver, REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment({ args: ["--database", "sqlite::memory:"] });
const PHONE = { ...REDUCED_MOTION, viewport: { width: 360, height: 640 } };

const link = (user, name) => user.page.getByRole("link", { name, exact: true });
const section = (user, name) => user.page.getByRole("region", { name });

/** By keyboard alone, from the name field on. */
async function submitLogin({ page }, name, password = PASSWORD) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Tab");
  await page.keyboard.insertText(password);
  await page.keyboard.press("Enter");
}

async function signIn(user, name) {
  await user.open("/account");
  await submitLogin(user, name);
  await user.seesHeading("Account");
}

/** The user takes the free seat of a new duel, whose host is given. */
async function joinDuel(user) {
  const client = connect(env.url, { secret: newSecret() });
  onTestFinished(() => client.close());
  const host = await client.create({ name: "Host", rules: { preset: "classic" } });
  await user.open(`/r/${host.code}`);
  await user.press("Take the seat");
  await user.seesHeading("Place your fleet");
  return host;
}

async function newTab(user) {
  return new AppDriver(await user.page.context().newPage(), user.name);
}

async function download(user, control) {
  const [file] = await Promise.all([user.page.waitForEvent("download"), user.click(control)]);
  return readFile(await file.path(), "utf8");
}

const stored = ({ page }) => page.evaluate("JSON.stringify([localStorage, sessionStorage])");

test("a running game follows its guest into an account, and signing out leaves nothing", async () => {
  env.allowConsoleError(/ERR_FAILED.*api\/(accounts|me\/seats)|status of 409/);
  const playing = await env.newUser("Ann", PHONE);
  const host = await joinDuel(playing);
  const ann = await newTab(playing);
  await ann.open(`/r/${host.code}`);
  await ann.stopHints();
  await link(ann, "Sign in").click();
  await link(ann, "Create an account").click();
  await ann.sees("Your game in this browser comes with you");
  await env.checkAccessibility(ann);

  // The first reply is lost on its way, and so is the first request for the seats.
  const loseReply = async (route) => {
    await visitor(env.url).post("/accounts", route.request().postDataJSON());
    await route.abort();
  };
  await ann.page.route("**/api/accounts", loseReply, { times: 1 });
  await ann.page.route("**/api/me/seats", (route) => route.abort(), { times: 1 });
  await submitLogin(ann, "Annabel");
  await ann.sees("cannot be reached");
  await ann.button("Create the account").dblclick();
  const code = await ann.page.getByRole("textbox", { name: "Recovery code" }).inputValue();
  await ann.seesHeading("Save your recovery code");
  expect(await download(ann, link(ann, "Download"))).toContain(code);
  await ann.press("I have saved it");
  await ann.seesHeading("Place your fleet");
  await host.until(({ seats }) => seats[1].account === "person");

  await playing.page.bringToFront();
  await expect.poll(() => stored(playing)).toContain('{\\"secret\\":\\"account\\"');
  await playing.press("Ready");
  await host.place({ random: true });
  await host.until(({ phase }) => phase === "firing");
  await playing.press("Share");
  await playing.page.getByLabel("Link for spectators").waitFor();
  expect(await playing.page.getByText("Move to another device").count()).toBe(0);

  await ann.page.bringToFront();
  await ann.press("Annabel");
  await link(ann, "Account").click();
  await ann.seesHeading("Account");
  await ann.press("Sign out");
  for (const tab of [ann, playing]) {
    await tab.sees("You are signed out.");
    expect(await stored(tab)).not.toMatch(new RegExp(`Annabel|${host.code}`));
  }
  await ann.page.goBack();
  await ann.sees("Watch the game");
});

test("the account page adds a passkey and a token, changes the password, exports and erases", async () => {
  const other = await signUp(env.url);
  const { name } = other;
  const baseURL = env.url.replace("127.0.0.1", "localhost");
  const user = await env.newUser("Cy", { ...PHONE, baseURL });
  const { page } = user;
  await signIn(user, name);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      ...{ protocol: "ctap2", transport: "internal", hasResidentKey: true },
      ...{ hasUserVerification: true, isUserVerified: true },
    },
  });

  async function submit(summary, ...typed) {
    await page.locator("summary", { hasText: summary }).press("Enter");
    const fields = page.locator("details", { hasText: summary }).locator("input:visible");
    for (const [index, text] of typed.entries()) await fields.nth(index).fill(text);
    await page.keyboard.press("Enter");
  }
  await submit("Add a passkey", PASSWORD);
  await user.sees("The passkey is added.");
  await submit("Add a token", "My bot");
  const token = await page.getByLabel("New token").inputValue();
  const program = visitor(env.url, { authorization: `Bearer ${token}` });
  expect((await program.get("/me")).account.name).toBe(name);
  await user.press("Revoke: My bot");
  await user.button("Revoked: My bot").waitFor();
  expect((await program.get("/me")).code).toBe("not-signed-in");
  await submit("Change your password", PASSWORD, "another password");
  await user.sees("Your password is changed");
  await expect.poll(() => section(user, "signed in").getByRole("listitem").count()).toBe(1);
  await env.checkAccessibility(user);
  const exported = await download(user, user.button("Download everything"));
  expect(JSON.parse(exported).account.name).toBe(name);

  // The virtual authenticator accepts the name field's offer of a passkey at once.
  await user.press("Sign out");
  await user.sees("You are signed out.");
  await user.open("/account");
  await user.press("Erase the account…");
  await page.getByRole("dialog").getByLabel("Password", { exact: true }).fill("another password");
  await user.press("Erase my account for good");
  await user.sees("You are signed out.");
  expect((await other.get(`/players/${name}`)).status).toBe(404);
});
