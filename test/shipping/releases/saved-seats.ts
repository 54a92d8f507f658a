/** What an earlier release's command and page saved, opened by today's. */
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "../../support/browser.ts";
import { scratchFolder } from "../scratch.ts";

/** `builds.earlier` and `redisUrl()` are ready by the time that a test runs. */
export function testSavedSeats(builds, redisUrl) {
  /** Today's node takes the earlier one's address, since saved seats belong to an address. */
  async function upgrade(node) {
    await node.stop();
    return builds.today.serve(redisUrl(), node.port);
  }

  test("the identity file that its command wrote returns today's command to the seat", async () => {
    const env = { XDG_CONFIG_HOME: scratchFolder() };
    const node = await builds.earlier.serve(redisUrl());
    const before = builds.earlier.run(["play", node.url, "--name", "Ann", "--random"], env);
    const [, code] = await before.waitFor(/\/r\/(\w{8})/);
    expect(await before.exited).toBe(0);

    const { url } = await upgrade(node);
    const opponent = await builds.today.connect(url, builds.today.newSecret()).join(code);
    await opponent.place({ random: true });
    // With both seats taken and no code given, only the saved secret and room can lead back.
    const after = builds.today.run(["play", url], env);
    expect(await after.exited, after.output()).toBe(0);
    expect(after.output()).toContain(`battleship play ${url}/r/${code}`);
  });

  test("the storage that its page wrote opens in today's page", async () => {
    const node = await builds.earlier.serve(redisUrl());
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const options = { baseURL: node.url, locale: "en-GB", reducedMotion: "reduce" };
    const { page: earlierPage } = await openPage(browser, options);
    let page = earlierPage;
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const radio = (name) => page.getByRole("radio", { name, exact: true });
    const nameField = () => page.getByRole("textbox", { name: "Your name" });

    /** The page's player places a fleet, and has the first shot. Gives the opponent's room. */
    async function startDuel(opponentName) {
      await page.goto("/");
      await nameField().fill("Ann");
      await press("Duel a friend");
      await page.waitForURL(/\/r\//);
      const client = builds.earlier.connect(node.url, builds.earlier.newSecret());
      const room = await client.join(page.url().split("/").at(-1), { name: opponentName });
      await room.place({ random: true });
      await press("Ready");
      await page.getByRole("grid", { name: `${opponentName}'s fleet` }).waitFor();
      return room;
    }

    const [running, resigned] = [await startDuel("Bo"), await startDuel("Cy")];
    await page.goto("/");
    await radio("Expert").check();
    await press("Settings");
    await radio("Dark").check();
    await page.close();
    await resigned.resign();

    await upgrade(node);
    // A new tab, which has the browser's storage and none of the old tab's.
    page = await earlierPage.context().newPage();
    await page.goto("/");
    expect(await nameField().inputValue()).toBe("Ann");
    expect(await radio("Expert").isChecked()).toBe(true);
    await page.getByRole("link", { name: /Bo/ }).click();
    const target = page.getByRole("grid", { name: /Bo.*fleet/ });
    await target.getByRole("gridcell", { name: "A1", exact: true }).click();
    const { seats } = await running.until((view) => view.seats[0].shots.length > 0);
    expect(seats[0].shots).toMatchObject([{ row: 0, col: 0 }]);

    // This page never saw that game in play, so the verdict rests on what the earlier page noted.
    await page.goto(`/r/${resigned.code}`);
    await page.getByRole("heading", { name: "You won" }).waitFor();
    await page.getByText("Fair play verified", { exact: true }).waitFor();
    await press("Settings");
    expect(await radio("Dark").isChecked()).toBe(true);
  });
}
