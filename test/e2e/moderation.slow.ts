/** Moderation as an account, a moderator on a phone, a quitter and a school meet it. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { PASSWORD, signUp } from "../support/accounts.ts";
import { runCommand } from "../support/node-process.ts";
import { connectPeer } from "../support/peer.ts";
import { hostTournament } from "../support/tournaments.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { PHONE } from "./playing-steps.ts";

const ON_PHONE = { ...REDUCED_MOTION, ...PHONE };

describe("in public", () => {
  const folder = mkdtempSync(join(tmpdir(), "battleship-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const DATABASE = ["--database", `sqlite:${join(folder, "test.sqlite")}`];
  const env = useEnvironment({ args: [...DATABASE, "--claim-seconds", "0"] });

  async function signedIn(name) {
    await signUp(env.url, name);
    const user = await env.newUser(name, { ...ON_PHONE, baseURL: env.url });
    await user.page.request.post("/api/sessions", { data: { name, password: PASSWORD } });
    return user;
  }

  test("an account is reported from its profile, and is told of its mute, its name and its ban", async () => {
    env.allowConsoleError(/status of 40[34]/);
    const [mona, eve] = [await signedIn("Mona"), await signedIn("Eve")];
    await runCommand(["admin", "grant", "Mona", ...DATABASE]).exited;
    await mona.open("/u/Eve");
    await mona.press("Report");
    await mona.press("Offensive name");
    await mona.sees("Reported.");
    await mona.press("Block this player");
    await mona.button("Unblock").waitFor();
    await mona.open("/account");
    await mona.button("Unblock Eve").waitFor();
    await env.checkAccessibility(mona);
    await mona.press("Unblock Eve");
    await mona.page.getByText("Blocked players").waitFor({ state: "detached" });

    const friend = await connectPeer(env.url);
    const { room } = (await friend.must("create", { name: "Bo" })).view;
    await eve.open(`/r/${room}`);
    await eve.press("Take the seat");
    await eve.seesHeading("Place your fleet");
    await mona.page.goto("/admin#search");
    await mona.page.getByRole("searchbox").fill("eve");
    await mona.page.keyboard.press("Enter");
    await mona.seesHeading("Account: Eve");
    async function act(verb, check = async () => {}) {
      await mona.press(verb);
      await mona.page.getByLabel("Reason").fill("Rude");
      await check();
      await mona.page.getByLabel("Reason").press("Enter");
      await mona.sees(`Done: ${verb.toLowerCase()}.`);
    }

    await act("Mute", () => mona.page.getByLabel("Length").selectOption({ label: "For good" }));
    await eve.page.getByLabel("Message", { exact: true }).fill("Hi");
    await eve.press("Send");
    await eve.sees("A moderator has turned off your chat for good. The reason: Rude");
    await act("Remove name");
    await act("Void rated games");
    await act("Ban address", async () => {
      await mona.sees("A whole school");
      await env.checkAccessibility(mona);
    });
    await friend.next("banned");
    await act("Ban");
    await env.checkAccessibility(mona);
    await eve.open("/account");
    await eve.sees(/You are banned from this server until/);
    await Promise.all([eve.page.waitForEvent("download"), eve.press("Download everything")]);

    await mona.page.getByRole("link", { name: "In force" }).click();
    for (const kind of [/^ban/, /^address-ban/]) {
      const row = mona.page.getByRole("row", { name: kind });
      await row.getByRole("button").click();
      await mona.page.getByLabel("Reason").fill("Enough");
      await mona.page.keyboard.press("Enter");
      await row.waitFor({ state: "detached" });
    }
    await env.checkAccessibility(mona);
    await eve.page.reload();
    await eve.sees("A moderator has hidden your name from other players. The reason: Rude");

    const cup = await hostTournament(env.url, { title: "Vile", format: "arena" });
    await eve.open(`/t/${cup.code}`);
    await eve.press("Report");
    await eve.press("Offensive title");
    await mona.page.getByRole("link", { name: "Reports" }).click();
    await act("Close tournament");
    await eve.page.reload();
    await eve.sees("A moderator has closed this tournament.");
  });

  test("a guest who keeps leaving quick matches is told why they wait", async () => {
    const [quitter, stayer] = [await env.newUser("Quitter", ON_PHONE), await connectPeer(env.url)];
    for (let game = 0; game < 3; game++) {
      const from = stayer.received.length;
      await stayer.must("queue", { preset: "classic" });
      await quitter.open("/");
      await quitter.press("Find an opponent");
      await quitter.seesHeading("Place your fleet");
      await quitter.page.goto("about:blank");
      const { room } = await stayer.next("matched", undefined, from);
      await stayer.must("join", { room });
      await stayer.must("place", { room, random: true });
      await expect.poll(() => stayer.codeOf("claim", { room }), { interval: 300 }).toBe("ok");
    }
    await quitter.open("/");
    await quitter.press("Find an opponent");
    await quitter.sees(
      "You have left several quick matches without resigning. You can play the next in a minute.",
    );
  });
});

describe("with the lobby off", () => {
  const env = useEnvironment({ args: ["--database", "sqlite::memory:", "--lobby", "off"] });

  test("the pages offer no stranger", async () => {
    const pupil = await env.newUser("Pupil", REDUCED_MOTION);
    await pupil.open("/");
    await pupil.sees("Play the computer or a friend, with no need to sign up.");
    expect(await pupil.page.locator("main").textContent()).not.toMatch(
      /Quick match|Open seats|Live games|public list/i,
    );
    await pupil.page.getByRole("link", { name: "Host a tournament" }).click();
    await pupil.seesHeading("Host one");
    expect(await pupil.page.locator("main").textContent()).not.toMatch(/Open to everyone|List it/);
  });
});
