/** One browser's seats across tabs, and a seat that moves to another browser. */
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

async function newTab(user, name, link) {
  const tab = new AppDriver(await user.page.context().newPage(), name);
  await tab.open(link);
  return tab;
}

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
