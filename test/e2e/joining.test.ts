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
  await ann.showChoices("a friend");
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
  await ann.page.getByLabel("Room or tournament code").press("Control+V");
  expect(await ann.page.getByLabel("Room or tournament code").inputValue()).toBe(link);

  await ann.page.goto(env.url);
  await ann.press("Hunt a friend's fleet");
  await ann.sees(/Invitation link \((same network|this computer) only\)/);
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
  await ann.showChoices("a stranger");
  await ann.page.getByRole("radio", { name: "Salvo" }).check();
  await ann.press("Find an opponent");

  const match = await stranger().quickMatch({ preset: "salvo" });
  await ann.button("Ready").waitFor();
  expect(codeOf(ann)).toBe(match.code);
  expect(new URL(again.page.url()).pathname).toBe("/");
});

test("a guest's seat outlives the browser's storage, by its link and in Your games", async () => {
  const ann = await env.newUser("Ann", { reducedMotion: "reduce" });
  const saved = ann.page.waitForResponse("**/api/browser/seats");
  const link = await ann.openRoom("Duel a friend");
  await saved;
  async function returnAfterClearing(path) {
    await ann.open("/privacy");
    await ann.page.evaluate("localStorage.clear(); sessionStorage.clear()");
    await ann.open(path);
  }

  await returnAfterClearing("/");
  await ann.page.locator(`a[href="${new URL(link).pathname}"]`).waitFor();
  expect(await ann.page.getByRole("link", { name: "Sign in" }).count()).toBe(0);
  await returnAfterClearing(link);
  await ann.press("Return to your seat");
  await ann.seesHeading("Place your fleet");
});
