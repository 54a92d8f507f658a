/** Where engines tend to differ, beyond the main journeys: dialogs, zooming, drawings and direction. */
import { expect, test } from "vitest";
import { hostTournament } from "../../client/sdk/tournament.ts";
import { inEachEngine } from "./environment.ts";

inEachEngine((env) => {
  test("a large board zooms in at a click, takes a shot, and is given up in a dialog", async () => {
    const rules = { preset: "hunt", size: 100 } as const;
    const bo = await env.newClient().create({ name: "Bo", rules });
    await bo.place({ random: true });
    const ann = await env.newUser();
    await ann.open(`/r/${bo.code}`);
    await ann.press("Take the seat");

    await ann.click({ selector: "[role=grid]" });
    await ann.click({ selector: '[role=gridcell][aria-label^="row 50, column 50"]' });
    await bo.until(({ seats }) => seats[1].shots.length === 1);
    expect(bo.view.seats[1].shots).toMatchObject([{ row: 50, col: 50 }]);
    await ann.checkLayout("large-board");

    await ann.press("Resign");
    await ann.checkLayout("dialog");
    await ann.press("Yes, resign");
    await ann.sees("Fair play verified");
  });

  test("the rules, the hosting form and a tournament's screen fit the window", async () => {
    const cup = await hostTournament(env.newClient(), { title: "Cup", format: "knockout" });
    const ann = await env.newUser();
    for (const [screen, path, text] of [
      ["rules", "/rules", "Salvo"],
      ["hosting", "/tournaments", "Create the tournament"],
      ["projector", `/t/${cup.code}/screen`, "Cup"],
    ]) {
      await ann.open(path);
      await ann.sees(text);
      await ann.checkLayout(screen);
    }
  });

  test("an Arabic browser gets a page from right to left, and a board from left to right", async () => {
    const bo = await env.newClient().create({ name: "Bo" });
    const amal = await env.newUser({ language: "ar-EG" });
    await amal.open(`/r/${bo.code}/watch`);
    await bo.place({ random: true });
    const cy = await env.newClient().join(bo.code, { name: "Cy" });
    await cy.place({ random: true });
    await bo.untilTurnOrEnd();
    await bo.fire({ row: 6, col: 1 });
    await amal.sees("B7");

    const directions = await amal.run(() =>
      ["body", "[role=grid]"].map(
        (part) => getComputedStyle(document.querySelector(part)).direction,
      ),
    );
    expect(directions).toEqual(["rtl", "ltr"]);
    await amal.checkLayout("arabic");
  });
});
