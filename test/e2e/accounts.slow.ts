/** Signing in on a shared computer, and recovering an account. */
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { PASSWORD, signUp } from "../support/accounts.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment({ args: ["--database", "sqlite::memory:"] });
const PHONE = { ...REDUCED_MOTION, viewport: { width: 360, height: 640 } };
const REFUSED = /status of 40[19]/;

const link = (user, name) => user.page.getByRole("link", { name, exact: true });

/** By keyboard alone, from the name field on. */
async function submitLogin({ page }, name, password = PASSWORD) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.keyboard.press("Tab");
  await page.keyboard.insertText(password);
  await page.keyboard.press("Enter");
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

test("signing in offers the guest's games, and a recovery signs that browser out", async () => {
  env.allowConsoleError(REFUSED);
  const { name, recoveryCode } = await signUp(env.url);
  const shared = await env.newUser("Bo", REDUCED_MOTION);
  const host = await joinDuel(shared);
  await link(shared, "Sign in").click();
  await submitLogin(shared, name, "not the password");
  await shared.sees("The name or the password is wrong.");
  await env.checkAccessibility(shared);
  await submitLogin(shared, name);
  await shared.press("Not now");
  await shared.seesHeading("Place your fleet");
  expect(host.view.seats[1].account).toBeNull();
  await shared.open("/account");
  await shared.press("Add it to my account");
  await host.until(({ seats }) => seats[1].name === name);

  const own = await env.newUser("Bo", PHONE);
  await own.page.goto(`/recover?next=/r/${host.code}`);
  await own.page.getByLabel("Name").fill(name);
  await own.page.getByLabel("Recovery code").fill(recoveryCode.toLowerCase());
  await own.page.getByLabel("New password").fill("another password");
  await own.press("Set the new password");
  await own.press("I have saved it");
  await own.seesHeading("Place your fleet");
  await shared.sees("You are signed out.");
});
