import jsQR from "jsqr";
import { afterEach, expect, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { useEnvironment } from "./environment.ts";
import { REDUCED_MOTION, AppDriver } from "./app-driver.ts";

const env = useEnvironment();
const PHONE = { ...REDUCED_MOTION, viewport: { width: 360, height: 640 } };
const ONE_BOAT = { preset: "hunt", size: 5, fleet: [2] };

const clients = [];
afterEach(() => clients.splice(0).forEach((client) => client.close()));

function stranger() {
  clients.push(connect(env.url, { secret: newSecret() }));
  return clients.at(-1);
}

const codeOf = ({ page }) => new URL(page.url()).pathname.split("/")[2];
const listed = ({ page }, title) => page.getByRole("region", { name: title }).getByRole("link");

async function newTab(user, name, link) {
  const tab = new AppDriver(await user.page.context().newPage(), name);
  await tab.open(link);
  return tab;
}

/** Reads the code from a screenshot, as a camera would. */
async function scan({ page }) {
  const picture = await page.getByRole("img", { name: "QR code" }).screenshot();
  const { pixels, width, height } = await page.evaluate(
    async (bytes) => {
      const image = await globalThis.createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const { width, height } = image;
      const canvas = new globalThis.OffscreenCanvas(width, height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return { pixels: canvas.getImageData(0, 0, width, height).data.join(), width, height };
    },
    [...picture],
  );
  const data = Uint8ClampedArray.from(pixels.split(","), Number);
  return jsQR(data, width, height, { inversionAttempts: "dontInvert" })?.data;
}

test("options are checked as typed, and the invitation is copied and scanned over HTTP", async () => {
  const ann = await env.newUser("Ann", PHONE);
  await ann.page.addInitScript("navigator.share = async ({ url }) => { window.shared = url; }");
  await ann.open("/");
  await ann.sees("No seat is open");
  await ann.page.getByText("Duel options").click();
  const options = ann.page.locator("details[open]");
  await options.getByLabel("Board size").fill("5");
  await options.getByLabel("Ships may touch").uncheck();
  await ann.sees("These ships do not fit on a 5 by 5 board without touching.");
  await env.checkAccessibility(ann);
  await ann.press("Duel a friend");
  await ann.page.keyboard.press("Control+A");
  await ann.page.keyboard.type("2, 3");
  await options.getByLabel("List it").check();
  await ann.press("Duel a friend");

  await ann.press("QR code");
  await ann.page.emulateMedia({ colorScheme: "dark" });
  const link = ann.page.url();
  expect(await scan(ann)).toBe(link);
  expect(await (await fetch(`${env.url}/api/rooms/${codeOf(ann)}`)).json()).toMatchObject({
    listed: true,
    rules: { size: 5, fleet: [3, 2], touching: false, turnSeconds: 30 },
  });

  await ann.press("Send to…");
  expect(await ann.page.evaluate("window.shared")).toBe(link);
  expect(await ann.page.evaluate("'clipboard' in navigator")).toBe(false);
  await ann.press("Copy");
  await ann.sees("Copied");
  await ann.open("/");
  await ann.page.getByLabel("Room code").press("Control+V");
  expect(await ann.page.getByLabel("Room code").inputValue()).toBe(link);

  await ann.page.goto(env.url);
  await ann.press("Hunt a friend's fleet");
  await ann.sees(/Invitation link \((same network|this computer) only\)/);
});

test("two tabs keep their own seats through reloads, a closed tab and a rematch", async () => {
  const hider = await env.newUser("Ann", REDUCED_MOTION);
  const link = await hider.openRoom("Hide a fleet for a friend");
  await hider.page.reload();
  await hider.press("Ready");

  let hunter = await newTab(hider, "Bo", link);
  await hunter.seesHeading("This is your own invitation");
  await env.checkAccessibility(hunter);
  await hunter.page.getByLabel("Your name").fill("Bo");
  await hunter.press("Take the other seat");
  await hunter.board("Ann's fleet").waitFor();

  await hunter.page.close();
  hunter = await newTab(hider, "Bo", link);
  await hunter.seesHeading("Which side is this tab?");
  await env.checkAccessibility(hunter);
  await hunter.page.getByRole("button", { name: "Play as Bo" }).click();
  await hunter.board("Ann's fleet").waitFor();
  for (const tab of [hider, hunter]) await tab.page.reload();
  await hunter.resign();
  await hider.seesHeading("You won");

  for (const tab of [hider, hunter])
    await tab.page.getByRole("button", { name: /rematch/i }).click();
  await hunter.button("Ready").waitFor();
  await hunter.page.reload();
  await hunter.press("Ready");
  await hider.board("Bo's fleet").waitFor();
  expect(hider.page.url()).not.toBe(link);
});

test("a private link moves one seat, and the other browser keeps its own", async () => {
  const [ann, phone] = [await env.newUser("Ann", REDUCED_MOTION), await env.newUser("Ann", PHONE)];
  const ownGame = await phone.openRoom("Duel a friend");
  const room = await stranger().create({ name: "Bo", rules: ONE_BOAT });
  await room.place({ random: true });
  await ann.open(`/r/${room.code}`);
  await ann.seesHeading("Bo invites you to hunt their fleet");
  await env.checkAccessibility(ann);
  await ann.takeSeat();
  await ann.press("Share");
  await ann.page.getByText("Move to another device").click();
  await ann.sees("sees your ships and plays as you");
  const field = ann.page.getByLabel("Private link");
  await expect.poll(() => field.inputValue()).toContain("#seat=");
  const privateLink = await field.inputValue();
  await env.checkAccessibility(ann);

  await phone.open(privateLink);
  await phone.sees("Is one of the seats yours?");
  await env.checkAccessibility(phone);
  await phone.page.goto(privateLink.slice(0, -3));
  await phone.seesHeading("This private link opens no seat");
  await phone.page.goto(privateLink);
  await phone.sees("Use it only if you made it.");
  expect(phone.page.url()).toBe(ann.page.url());
  await env.checkAccessibility(phone);
  await phone.page.reload();
  await phone.press("Continue in this browser");
  await phone.choose("Bo's fleet", "A1");
  await room.until(({ seats }) => seats[1].stats.fired === 1);

  await phone.open(ownGame);
  await phone.button("Ready").waitFor();
});

test("home lists open seats, live games and whose turn it is, and forgets what expired", async () => {
  const [bo, cy] = [stranger(), stranger()];
  const closed = await bo.create({ name: "Bo", rules: ONE_BOAT, listed: true, watchable: false });
  await cy.join((await bo.create({ name: "Bo", listed: true })).code, { name: "Cy" });
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  await ann.open("/");
  await listed(ann, "Live games").getByText("Bo against Cy").waitFor();
  env.allowConsoleError(new RegExp(`403.*${closed.code}|404.*ABCD2345`));
  await listed(ann, "Open seats").getByText("Bo", { exact: true }).click();
  await ann.takeSeat();
  await ann.button("Share").waitFor();

  await ann.open("/");
  await listed(ann, "Your games").getByText("Waiting").waitFor();
  await closed.place({ random: true });
  await ann.page.evaluate((secret) => {
    const game = { you: 0, name: "Ann", opponent: "Di", mode: "duel", watchable: true };
    const seat = { room: "ABCD2345", secret, game: { ...game, standing: "waiting" } };
    globalThis.localStorage.setItem(`battleship.seat.ABCD2345.${secret}`, JSON.stringify(seat));
  }, newSecret());
  const asked = [];
  ann.page.on("request", (request) => request.url().includes("ABCD2345") && asked.push(request));
  for (let visit = 0; visit < 2; visit++) {
    await ann.page.reload();
    await expect
      .poll(() => listed(ann, "Your games").allTextContents())
      .toEqual([expect.stringMatching(/Against Bo.*Your turn/)]);
  }
  expect(asked).toHaveLength(1);
  await listed(ann, "Live games").getByText("Bo against Cy").waitFor();
  await env.checkAccessibility(ann);
  await listed(ann, "Your games").click();
  await ann.board("Bo's fleet").waitFor();
});

test("a quick match can be cancelled, and never pairs a browser with itself", async () => {
  const ann = await env.newUser("Ann", PHONE);
  await ann.open("/");
  await ann.press("Find an opponent");
  await ann.seesHeading("Looking for an opponent");
  await env.checkAccessibility(ann);
  const again = await newTab(ann, "Ann", "/");
  await again.press("Find an opponent");
  await again.seesHeading("Looking for an opponent");
  await ann.sees("You are now looking in another tab.");
  await again.press("Cancel");
  await again.page.getByRole("dialog").waitFor({ state: "detached" });
  await ann.page.getByRole("radio", { name: "Salvo" }).check();
  await ann.press("Find an opponent");

  const match = await stranger().quickMatch({ preset: "salvo" });
  await ann.button("Ready").waitFor();
  expect(codeOf(ann)).toBe(match.code);
  expect(new URL(again.page.url()).pathname).toBe("/");
});
