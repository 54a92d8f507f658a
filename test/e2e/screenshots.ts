/** `npx tsx test/e2e/screenshots.ts FOLDER`: each main screen, as on a desktop and on a phone. */
import { connect, newSecret } from "../../client/sdk/index.ts";
import { readCellName } from "../../shared/game/cell.ts";
import { launchBrowser, openPage, PLAIN_HOST } from "../support/browser.ts";
import { startNode } from "../support/node-process.ts";
import { AppDriver } from "./app-driver.ts";

const DEVICES = {
  desktop: { viewport: { width: 1440, height: 900 }, colorScheme: "light" },
  phone: { viewport: { width: 360, height: 640 }, colorScheme: "dark", deviceScaleFactor: 2 },
};
const OWN_FLEET = "5  1 1 E 5  3 8 S 4  4 1 S 3  8 3 E 3  5 4 E 2";
const OTHER_FLEET = "5  7 2 E 5  1 7 S 4  2 1 E 3  4 9 S 3  4 3 S 2";
const OWN_SHOTS = "E5 F2 C3 D3 B3 G6 A7 I9 C10 J1 E8 F8 D8".split(" ");
const OTHER_SHOTS = "F4 C8 E6 F6 H7 A1 J9 G10 B4 D2 E2 H3 D5".split(" ");

const [node, browser] = [await startNode({ redis: "memory" }), await launchBrowser()];
for (const [device, options] of Object.entries(DEVICES)) {
  const baseURL = `http://${PLAIN_HOST}:${node.port}`;
  const { page } = await openPage(browser, { baseURL, reducedMotion: "reduce", ...options });
  const user = new AppDriver(page, "North");
  const capture = (screen) =>
    page.screenshot({ path: `${process.argv[2]}/${screen}-${device}.png` });

  await user.open("/");
  await user.button("Duel a friend").waitFor();
  await capture("home");
  const link = await user.openRoom("Duel a friend");
  await user.loadFleet(OWN_FLEET);
  await user.cell("Your fleet", "F6", "ship").waitFor();
  await user.cell("Your fleet", "B2", "ship").waitFor();
  await user.cell("Your fleet", "I7", "ship").waitFor();
  await capture("placing");
  await user.press("Ready");

  const client = connect(node.url, { secret: newSecret() });
  const room = await client.join(link.split("/").at(-1), { name: "South" });
  await room.place({ file: OTHER_FLEET });
  await room.chat("Good luck!");
  for (const [turn, cell] of OWN_SHOTS.entries()) {
    await user.seesHeading("Your turn");
    await user.cell("South's fleet", cell).press("Enter");
    await room.until((view) => view.turn === view.you);
    await user.seesHeading("South's turn");
    await room.fire(readCellName(OTHER_SHOTS[turn]));
  }
  await user.seesHeading("Your turn");
  await capture("game");
  await room.resign();
  await user.button("Replay").waitFor();
  await capture("result");
  await user.press("Replay");
  await page.getByRole("slider").fill("15");
  await capture("replay");
  await user.press("Review");
  await page.getByRole("button", { name: "Wasted" }).waitFor();
  await capture("review");
  client.close();
}
await browser.close();
await node.stop();
