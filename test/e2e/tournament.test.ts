/** Hosting, entering and playing tournaments in the browser. */
import { expect, test } from "vitest";
import { hostTournament, watchTournament } from "../../client/sdk/tournament.ts";
import { REDUCED_MOTION } from "./app-driver.ts";
import { useEnvironment } from "./environment.ts";
import { enterAt, newOpponent, PHONE, SHIPS, tabTo } from "./playing-steps.ts";

const env = useEnvironment({ args: ["--database", "sqlite::memory:"] });

const RULES = { size: 6, fleet: [2, 1] };
const ON_PHONE = { ...REDUCED_MOTION, ...PHONE };

async function enterBySdk(code: string, name: string) {
  const client = newOpponent(env);
  const tournament = await watchTournament(client, code);
  await tournament.join({ name });
  return { tournament, nextRoom: async () => client.join(await tournament.nextGame()) };
}

const rowsOf = async ({ page }) =>
  (await page.getByRole("table").locator("tbody tr").allInnerTexts()).map((row) =>
    row.replace(/\s+/g, " ").trim(),
  );

test("a teacher hosts a race, and a pupil goes from its code to their review", async () => {
  const teacher = await env.newUser("Teacher", REDUCED_MOTION);
  const ada = await env.newUser("Ada", ON_PHONE);
  await teacher.open("/");
  await teacher.page.getByRole("link", { name: "Host a tournament" }).click();
  await teacher.press("Create the tournament");
  await teacher.sees("Give the tournament a title.");
  await teacher.page.keyboard.type("Class 7b");
  await teacher.page.getByRole("radio", { name: /^Race/ }).check();
  await teacher.page.getByText("Rules and length").click();
  await teacher.page.getByLabel("Board size").fill("6");
  await teacher.page.getByLabel("Ship lengths").fill("2 1");
  await env.checkAccessibility(teacher);
  await teacher.page.keyboard.press("Enter");
  await teacher.press("By hand or file");
  await teacher.loadFleet("2\n0 0 E 2\n3 3 E 1\n");
  await expect.poll(() => teacher.cellsMarked("Your fleet", "ship")).toEqual(["A1", "B1", "D4"]);
  await teacher.press("Ready");
  await teacher.sees("The fleet is hidden.");
  const code = teacher.page.url().split("/").at(-1);

  await ada.enterCode(code.toLowerCase());
  await ada.button("Join").waitFor();
  await ada.page.getByLabel("Your name").fill("Ada");
  await ada.page.keyboard.press("Enter");
  await ada.seesHeading("You are in, Ada");
  const bo = await enterBySdk(code, "Bo");
  await teacher.page.reload();
  await teacher.seesHeading("2 have joined");
  await env.checkAccessibility(teacher);
  await teacher.press("Start now");

  await tabTo(ada, ada.board("The hidden fleet"));
  expect(await ada.page.locator(".player").count()).toBe(1);
  expect(await ada.page.getByLabel("Chat").or(ada.button("Share")).count()).toBe(0);
  for (const cell of ["A1", "B1", "C1", "D4"]) {
    await enterAt(ada, cell);
    await ada.cell("The hidden fleet", cell).and(ada.page.locator('[aria-label*=","]')).waitFor();
  }
  await ada.seesHeading("Fleet sunk");
  await ada.press("Stay here");
  await ada.sees("The fleet and your review come when the race is over.");
  expect(await ada.button("Review").count()).toBe(0);
  await env.checkAccessibility(ada);
  await (await bo.nextRoom()).fire({ row: 0, col: 0 });
  await expect
    .poll(() => rowsOf(teacher), { timeout: 10_000 })
    .toEqual(["1 Ada Sank the fleet 4 3", "– Bo Hunting 1 1"]);

  await teacher.press("End early");
  await teacher.press("Yes, end it");
  await ada.button("Review").waitFor();
  await teacher.sees("Where everyone fired");
  await env.checkAccessibility(teacher);
  const [download] = await Promise.all([
    teacher.page.waitForEvent("download"),
    teacher.click(teacher.page.getByRole("link", { name: "Download CSV" })),
  ]);
  expect(download.suggestedFilename()).toBe(`tournament-${code}.csv`);

  await teacher.press("Run it again");
  await teacher.seesHeading("Nobody has joined yet");
  await ada.click(ada.page.getByRole("link", { name: "Standings" }));
  await ada.seesHeading("You came 1st of 2");
  await ada.click(ada.page.getByRole("link", { name: "Go to the next one" }));
  await ada.button("Join").waitFor();
  expect(ada.page.url()).toBe(teacher.page.url());
  await ada.goHome();
  await ada.page.getByRole("link", { name: /^Race.*Took 4 shots/ }).waitFor();
});

test("one of an entrant's tabs is taken to the game, and back after a forfeit", async () => {
  const options = { title: "Cup", format: "knockout", rules: RULES, chat: false } as const;
  const cup = await hostTournament(newOpponent(env), { ...options, generatedNames: true });
  const ada = await env.newUser("Ada", ON_PHONE);
  await ada.open(`/t/${cup.code}`);
  await ada.press("Join");
  await ada.press("Withdraw");
  await ada.press("Join");
  await ada.sees("You are in,");
  await env.checkAccessibility(ada);
  await ada.open("/");
  await ada.page.getByLabel("Your name").fill("Typed");
  const otherTab = await ada.page.context().newPage();
  await otherTab.addInitScript("document.hasFocus = () => false");
  await otherTab.goto("/tournaments");
  const bo = await enterBySdk(cup.code, "Bo");
  await cup.start();

  await ada.seesHeading("Place your fleet");
  await ada.sees("Round 1 of 1");
  await otherTab.getByText("Your game in Cup is on.").waitFor();
  const room = await bo.nextRoom();
  expect(room.view.seats.map(({ name }) => name)).not.toContain("Typed");
  await room.place({ ships: SHIPS });
  await env.checkAccessibility(ada);
  expect(await ada.page.getByLabel("Chat").count()).toBe(0);
  await room.resign();
  await ada.seesHeading("You won by forfeit");
  expect(await ada.button("Rematch").count()).toBe(0);
  await ada.seesHeading("You came 1st of 2");
  expect(new URL(otherTab.url()).pathname).toBe("/tournaments");
  await env.checkAccessibility(ada);
  await ada.goHome();
  await ada.page.getByRole("link", { name: /Won$/ }).waitFor();
});

test("hosting moves by a link and outlasts cleared storage, and the host removes an entrant", async () => {
  const [laptop, phone] = [
    await env.newUser("Laptop", REDUCED_MOTION),
    await env.newUser("Phone", ON_PHONE),
  ];
  await laptop.open("/tournaments");
  await laptop.page.getByLabel("Title").fill("Friday");
  await laptop.page.keyboard.press("Enter");
  await laptop.press("Move hosting");
  const field = laptop.page.getByLabel("Host's link");
  await expect.poll(() => field.inputValue()).toContain("#host=");
  const { pathname, hash } = new URL(await field.inputValue());

  await phone.page.goto(pathname + hash);
  const saved = phone.page.waitForResponse("**/api/browser/seats");
  await phone.press("Host it here");
  await saved;
  expect(new URL(phone.page.url()).hash).toBe("");
  await phone.page.evaluate("localStorage.clear()");
  await phone.page.reload();
  await phone.seesHeading("You are the host");

  await laptop.page.getByRole("dialog").waitFor({ state: "detached" });
  await laptop.page.getByLabel("Your name").fill("<b>Rude</b>");
  await laptop.press("Join");
  await phone.press("Remove <b>Rude</b>");
  await env.checkAccessibility(phone);
  await phone.press("Yes, remove");
  await laptop.seesHeading("You were removed");
  await phone.seesHeading("Nobody has joined yet");
});
