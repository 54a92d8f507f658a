/** Challenging a player whom one follows. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { PASSWORD, signUp, startService } from "../support/accounts.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { PHONE, tabTo } from "./playing-steps.ts";

const env = useEnvironment();

const newService = (options = {}) =>
  startService(`sqlite:${join(temporaryFolder(), "test.sqlite")}`, options);
const newUser = (baseURL, options = {}) =>
  env.newUser("Ann", { ...REDUCED_MOTION, viewport: PHONE.viewport, baseURL, ...options });
const codeOf = ({ page }) => page.url().split("/").at(-1);

async function signedUpUser(url) {
  const user = await newUser(url);
  await user.page.request.post("/api/accounts", { data: { name: "Ann", password: PASSWORD } });
  return user;
}

async function pressByKeyboard(user, control, key = "Enter") {
  await tabTo(user, control);
  await user.page.keyboard.press(key);
}

test("a followed player is challenged to a rated game, which can be declined or cancelled", async () => {
  const { url } = await newService();
  const [ann, bo] = [await signedUpUser(url), await signUp(url, "Bo")];
  const { page } = ann;
  await bo.connect();
  await page.request.put("/api/me/following/Bo");
  await expect.poll(() => bo.get("/players/Bo")).toMatchObject({ online: true });
  await ann.open("/");
  await page
    .getByRole("region", { name: "Friends" })
    .getByRole("link", { name: "Bo Online" })
    .waitFor();
  await ann.press("Challenge Bo");
  const rated = page.getByRole("dialog").getByLabel("Rated");
  await pressByKeyboard(ann, rated, "Space");
  await env.checkAccessibility(ann);
  await ann.press("Send the challenge");
  await ann.sees("Waiting for Bo to accept");
  expect(await page.getByLabel("Invitation link").count()).toBe(0);
  const first = codeOf(ann);
  expect((await bo.get("/me/games")).games).toMatchObject([
    { room: first, you: null, rated: true, rules: { turnSeconds: 30 } },
  ]);

  await ann.goHome();
  await ann.sees("You challenged Bo");
  await bo.delete(`/challenges/${first}`);
  await page.getByRole("link", { name: "Your challenge was declined" }).waitFor();

  await page.goto("/?challenge=Bo");
  expect(await rated.isChecked()).toBe(true);
  await ann.press("Send the challenge");
  await ann.sees("Waiting for Bo to accept");
  await page.goBack();
  await ann.press("Cancel");
  await ann.button("Cancel").waitFor({ state: "detached" });
  expect((await bo.get("/me/games")).games).toEqual([]);
});
