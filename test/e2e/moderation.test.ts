/** A rude stranger, from the player's report to the moderator's ban. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { PASSWORD, signUp } from "../support/accounts.ts";
import { runCommand } from "../support/node-process.ts";
import { connectPeer } from "../support/peer.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { announcements, PHONE } from "./playing-steps.ts";

const folder = mkdtempSync(join(tmpdir(), "battleship-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const DATABASE = ["--database", `sqlite:${join(folder, "test.sqlite")}`];
const env = useEnvironment({ args: DATABASE });

const MARKUP = '<img src=x onerror="document.title=1">';
const link = (user, name) => user.page.getByRole("link", { name, exact: true });

async function act(moderator, verb, reason) {
  await moderator.press(verb);
  await moderator.page.getByLabel("Reason").fill(reason);
  await moderator.page.keyboard.press("Enter");
  await moderator.page.getByRole("dialog").waitFor({ state: "detached" });
}

test("strangers start with set phrases, a report takes two taps, and the console bans and undoes", async () => {
  await signUp(env.url, "Mona");
  await runCommand(["admin", "grant", "Mona", ...DATABASE]).exited;
  const [ada, bo] = [
    await env.newUser("Ada", { ...REDUCED_MOTION, ...PHONE }),
    await env.newUser("<i>Bo</i>", REDUCED_MOTION),
  ];
  for (const user of [ada, bo]) {
    await user.open("/");
    await user.page.getByLabel("Your name").fill(user.name);
    await user.press("Find an opponent");
  }
  const lines = (user) =>
    user.page.getByRole("log", { name: "Messages" }).locator("p > bdi").allInnerTexts();
  await bo.press("Good luck!");
  await bo.press("Ask to chat freely");
  await ada.button("Agree to chat freely").waitFor();
  expect(await bo.page.getByLabel("Message", { exact: true }).count()).toBe(0);
  await ada.press("Agree to chat freely");
  await bo.page.getByLabel("Message", { exact: true }).fill(MARKUP);
  await bo.press("Send");
  await expect.poll(() => lines(ada)).toContain(MARKUP);

  await ada.press("Report");
  await ada.press(`Message: ${MARKUP}`);
  await ada.sees("Reported. Thank you.");
  await ada.press("Block this player");
  await ada.button("Unblock").waitFor();
  await env.checkAccessibility(ada);
  await ada.press("Close");
  await bo.page.getByLabel("Message", { exact: true }).fill("Unheard");
  await bo.press("Send");
  await expect.poll(() => lines(bo)).toContain("Unheard");

  const mona = await env.newUser("Mona", REDUCED_MOTION);
  await mona.page.request.post(`${env.url}/api/sessions`, {
    data: { name: "Mona", password: PASSWORD },
  });
  await mona.page.goto(env.url);
  await mona.press("Mona");
  await link(mona, "Moderation").click();
  await mona.page.getByLabel("Text").fill("Back at <b>noon</b>");
  await mona.press("Post");
  await ada.sees("Back at <b>noon</b>");
  await link(mona, "Reports").click();
  await mona.seesHeading("Chat: <i>Bo</i>");
  await mona.sees(MARKUP);
  expect(await mona.page.locator("main :is(img, i:not(.muted))").count()).toBe(0);
  await env.checkAccessibility(mona);
  await act(mona, "Ban", "Insults");
  await bo.sees(/You are banned from this server until .*\d.*\. The reason: Insults/);
  await act(mona, "Close room", "Insults");
  await ada.sees("A moderator has closed this room.");
  await act(mona, "Resolve", "Banned");
  await mona.sees("There are none.");

  await link(mona, "In force").click();
  await mona.page.getByRole("row", { name: /^ban/ }).getByRole("button").click();
  await mona.page.getByLabel("Reason").fill("A second chance");
  await mona.page.keyboard.press("Enter");
  await mona.sees("Done: undo.");
  await bo.press("Try again");
  await bo.sees("A moderator has closed this room.");
  expect(await bo.page.getByText("You are banned").count()).toBe(0);
  await link(mona, "Audit log").click();
  await mona.page.getByRole("row", { name: /Mona undo ban <i>Bo<\/i> A second chance/ }).waitFor();
  await runCommand(["admin", "revoke", "Mona", ...DATABASE]).exited;
  env.allowConsoleError(/status of 403/);
  await mona.seesHeading("You are not signed in as a moderator");
});

test("a stranger's own words are neither shown nor read out until the player agrees", async () => {
  const stranger = await connectPeer(env.url);
  const { room } = (await stranger.must("create", { name: "Bo", listed: true })).view;
  const ada = await env.newUser("Ada", REDUCED_MOTION);
  await ada.open(`/r/${room}`);
  await ada.takeSeat();
  await ada.button("Hello!").waitFor();
  for (const text of ["Where do you live?", "Hello!"]) await stranger.must("chat", { room, text });
  await expect.poll(async () => (await announcements(ada)).join()).toContain("Hello!");
  expect(await ada.page.locator("body").textContent()).not.toContain("Where do you live?");
  await ada.press("Agree to chat freely");
  await ada.sees("Where do you live?");
});
