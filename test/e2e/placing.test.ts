import { readFile } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { connect, newSecret } from "../../client/sdk/index.ts";
import { placingInput } from "./placing-input.ts";
import { useEnvironment } from "./environment.ts";

const env = useEnvironment();
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const TWO_SHIPS = "2\n0 0 E 3\n4 3 E 2\n";

/** Opens a room for a user, who then has its first seat and no opponent. */
async function startPlacing(rules, contextOptions = {}) {
  const secret = newSecret();
  const client = connect(env.url, { secret });
  onTestFinished(() => client.close());
  const room = await client.create({ rules });
  const ann = await env.newUser("Ann", contextOptions);
  await ann.page.goto(`/r/${room.code}#seat=${secret}`);
  await ann.press("Continue in this browser");
  await ann.seesHeading("Place your fleet");
  const placed = async () => {
    await expect.poll(() => room.view.seats[0].ships).not.toBeNull();
    return room.view.seats[0].ships
      .map((s) => `${s.row} ${s.col} ${s.direction} ${s.length}`)
      .sort();
  };
  return { ann, input: placingInput(ann), placed };
}

test("a mouse drags and turns ships, files come and go, and a reload keeps the fleet", async () => {
  const { ann, input, placed } = await startPlacing({ size: 6, fleet: [3, 2], touching: false });
  await input.dropFile(TWO_SHIPS);
  await input.seesShips("A1 B1 C1 D5 E5");
  await ann.loadFleet("2\n0 0 E 3\n0 1 S 2\n");
  await input.seesStatus("line 3: the ship overlaps");
  await input.seesShips("A1 B1 C1 D5 E5");

  await input.mouseDrag("B1", "D4");
  await input.seesStatus("it would touch the Patrol Boat");
  await env.checkAccessibility(ann);
  await ann.page.mouse.up();
  await input.seesShips("A1 B1 C1 D5 E5");
  await input.mouseDrag("B1", "B4");
  await input.keys("r");
  await ann.page.mouse.up();
  await input.seesShips("B3 B4 B5 D5 E5");
  await ann.turnShip("E5");
  await ann.press("Shuffle");
  await ann.press("Undo");
  await input.seesShips("B3 B4 E4 B5 E5");

  await ann.page.reload();
  await input.seesShips("B3 B4 E4 B5 E5");
  const [download] = await Promise.all([ann.page.waitForEvent("download"), ann.press("Save")]);
  expect(await readFile(await download.path(), "utf8")).toBe("2\n2 1 S 3\n3 4 S 2\n");
  await ann.press("Ready");
  expect(await placed()).toEqual(["2 1 S 3", "3 4 S 2"]);
  await expect
    .poll(() => ann.page.evaluate("JSON.stringify([sessionStorage, localStorage])"))
    .not.toMatch(/ships/);
});

test("a finger places a fleet on a phone, with the board and Ready in sight", async () => {
  const { ann, input, placed } = await startPlacing({ preset: "hunt" }, PHONE);
  await ann.loadFleet(TWO_SHIPS);
  await input.seesShips("A1 B1 C1 D5 E5");
  await ann.page.evaluate("scrollTo(0, 0)");
  const ready = await ann.button("Ready").boundingBox();
  expect(ready.y + ready.height).toBeLessThanOrEqual(640);

  await input.touchDrag("D5", "I2");
  await input.seesShips("A1 B1 C1 I2 J2");
  expect(await ann.page.evaluate("scrollY")).toBe(0);
  await ann.cell("Your fleet", "B1").tap();
  await input.seesShips("B1 B2 I2 J2 B3");
  await ann.button("Move").tap();
  await ann.cell("Your fleet", "E8").tap();
  await input.seesStatus("placed at E7 to E9");
  await ann.button("Add a ship of 5").tap();
  await input.seesStatus("Carrier added");
  await ann.button("Remove").tap();
  await env.checkAccessibility(ann);
  await ann.button("Ready").tap();
  expect(await placed()).toEqual(["1 8 E 2", "6 4 S 3"]);
});

test("keys alone paste, carry, turn, cancel, remove and undo, and each step is announced", async () => {
  const { ann, input, placed } = await startPlacing({ preset: "hunt", size: 5, touching: false });
  const dealt = (await ann.cellsMarked("Your fleet", "ship")).join(" ");
  await ann.page.evaluate(`document.body.append(document.createElement("textarea"))`);
  const field = ann.page.locator("body > textarea");
  await field.fill(TWO_SHIPS);
  await input.keys("Control+a", "Control+x", "Control+v");
  expect(await field.inputValue()).toBe(TWO_SHIPS);
  await input.seesShips(dealt);
  await field.evaluate((element) => element.remove());
  await input.keys("Control+v");
  await input.seesStatus("Loaded a fleet of 2 ships.");

  await ann.cell("Your fleet", "E1").focus();
  await input.keys("Enter");
  await input.seesStatus("no ship here");
  await input.keys("n", "Enter");
  await input.seesStatus("Destroyer picked up from A1 to C1");
  await input.keys("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await input.seesStatus("Blocked at A4 to C4: it would touch the Patrol Boat at D5.");
  await input.keys("Escape");
  await input.seesStatus("Destroyer put back, A1 to C1.");
  await input.keys("Space", "r", "ArrowRight", "Space");
  await input.seesStatus("Destroyer placed at B1 to B3.");
  expect(await ann.page.locator(":focus").getAttribute("aria-label")).toMatch(/^B1, ship/);
  await input.keys("n", "Delete");
  await input.seesShips("B1 B2 B3");
  await input.keys("Control+z", "Tab", "Enter");
  expect(await placed()).toEqual(["0 1 S 3", "4 3 E 2"]);
});

test("500 ships on 100 by 100 are loaded, moved and placed", async () => {
  const { ann, input, placed } = await startPlacing({ size: 100, fleet: Array(500).fill(3) });
  const lines = Array.from(
    { length: 500 },
    (_, i) => `${5 * (i % 20)} ${4 * Math.floor(i / 20)} E 3`,
  );
  await ann.loadFleet([500, ...lines].join("\n"));
  await input.seesStatus("Loaded a fleet of 500 ships.");
  await ann.page.locator('[role="gridcell"][tabindex="0"]').focus();
  await input.keys("Control+Home", "Enter", "ArrowDown", "Enter");
  await input.seesStatus("placed at row 1, column 0 to row 1, column 2");
  await ann.page.getByText("Ready", { exact: true }).click();
  expect(await placed()).toEqual(lines.with(0, "1 0 E 3").sort());
});
