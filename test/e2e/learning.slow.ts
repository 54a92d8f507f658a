/** Who gets no hints, the hints of a salvo, typed codes, and the home page without its server. */
import { expect, test } from "vitest";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { hostDuel, joinAndPlace, newOpponent, PHONE } from "./playing-steps.ts";

const env = useEnvironment({ args: ["--database", "sqlite::memory:"] });

const ON_PHONE = { ...REDUCED_MOTION, ...PHONE };

const hintOf = ({ page }) => page.getByRole("region", { name: "Hint" });

test("a first salvo is explained to its player alone, and no later game has hints", async () => {
  const [ann, cy] = [await env.newUser("Ann", ON_PHONE), await env.newUser("Cy", ON_PHONE)];
  const bo = await hostDuel(env, { turnRule: "salvo" });
  await joinAndPlace(ann, bo, "tap");
  await cy.open(`/r/${bo.code}/watch`);
  await hintOf(ann).getByText("Tap 2 cells").waitFor();
  await env.checkAccessibility(ann);
  for (const cell of ["A1", "F6"]) await ann.cell("Bo's fleet", cell).tap();
  await ann.press("Fire the salvo");
  await hintOf(ann).getByText("A burst is a hit, and a dot is a miss.").waitFor();
  await cy.cell("Bo's fleet", "F6", "miss").waitFor();
  expect(await hintOf(cy).count()).toBe(0);

  // As in a browser that played before there were hints.
  await ann.open("/");
  await ann.page.evaluate("localStorage.removeItem('battleship.hints')");
  await ann.press("Play the computer");
  await expect
    .poll(() => ann.page.evaluate("localStorage.getItem('battleship.hints')"))
    .toContain("isDone");
  expect(await hintOf(ann).count()).toBe(0);
});

test("a code can be typed in full-width letters and Arabic-Indic digits", async () => {
  const ann = await env.newUser("Ann", REDUCED_MOTION);
  const { code } = await hostDuel(env);
  const retype = (character: string) =>
    String.fromCharCode(character.charCodeAt(0) + (/\d/.test(character) ? 0x630 : 0xfee0));
  await ann.enterCode(code.replace(/./g, retype));
  await ann.button("Take the seat").waitFor();
});

test("with no network, what needs the server says so until it is back", async () => {
  const ann = await env.newUser("Ann", ON_PHONE);
  env.allowConsoleError(/ERR_INTERNET_DISCONNECTED/);
  await ann.open("/");
  await ann.sees("No seat is open");
  await ann.page.context().setOffline(true);
  await ann.sees("The server cannot be reached.");
  for (const name of ["Duel a friend", "Find an opponent", "Hunt a friend's fleet", "Go"]) {
    expect(await ann.button(name).isDisabled(), name).toBe(true);
  }
  expect(await ann.button("Play the computer").isEnabled()).toBe(true);
  const seats = ann.page.getByRole("region", { name: "Open seats" });
  await seats.getByText("This needs a connection.").waitFor();

  await ann.page.context().setOffline(false);
  await ann.press("Duel a friend");
  await ann.seesHeading("Place your fleet");
});

test("a search for a stranger says that the server is lost, and goes on when it is back", async () => {
  const ann = await env.newUser("Ann", ON_PHONE);
  env.allowConsoleError(/net::ERR_/);
  await ann.open("/");
  await ann.sees("No seat is open");
  await ann.press("Find an opponent");
  await ann.seesHeading("Looking for an opponent");
  await Promise.all([env.crashAndRestart([ann]), ann.sees("The search goes on when it is back.")]);

  const match = await newOpponent(env).quickMatch({ preset: "classic" });
  await ann.seesHeading("Place your fleet");
  expect(ann.page.url()).toContain(match.code);
});
