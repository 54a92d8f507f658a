/** Drives the web app as one user. All that the tests know of the pages is here, by role and name. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";

/** For a user whose test is not about animation, which is slow to draw without a GPU. */
export const REDUCED_MOTION = { reducedMotion: "reduce" };

/** A little more than the page takes for a double click. */
const DOUBLE_CLICK = { ms: 420, px: 40 };

/** Boards are found by their attributes: a role query would work out the name of every cell. */
const labelled = (label: string, how = "=") => `[aria-label${how}${JSON.stringify(label)}]`;

export class AppDriver {
  readonly page: Page;
  readonly name: string;
  #lastPress = { atMs: -Infinity, x: 0, y: 0 };

  constructor(page: Page, name: string) {
    this.page = page;
    this.name = name;
  }

  /** Only the link's path is used, so that a test never leaves its own server. */
  async open(link: string) {
    await this.page.goto(new URL(link, "http://any").pathname);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(name: string) {
    await this.click(this.button(name));
  }

  /** A deliberate click: one that follows another at once, on the same spot, is a double click. */
  async click(control: Locator) {
    await control.hover();
    const box = await control.boundingBox();
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
    await this.#outwaitDoubleClick(Math.hypot(x - this.#lastPress.x, y - this.#lastPress.y));
    await control.click();
    this.#lastPress = { atMs: performance.now(), x, y };
  }

  async #outwaitDoubleClick(distancePx = 0) {
    const leftMs = this.#lastPress.atMs + DOUBLE_CLICK.ms - performance.now();
    if (leftMs > 0 && distancePx < DOUBLE_CLICK.px) await sleep(leftMs);
  }

  async sees(text: string | RegExp) {
    await this.page.getByText(text).first().waitFor();
  }

  async seesHeading(name: string) {
    await this.page.getByRole("heading", { name, exact: true }).waitFor();
  }

  /** Presses one of the home page's buttons, and gives the invitation link. `ships` is for a duel. */
  async openRoom(button: string, rules?: string, ships?: string) {
    await this.open("/");
    await this.page.getByLabel("Your name").fill(this.name);
    if (rules ?? ships) await this.showChoices("a friend");
    if (rules) await this.page.getByLabel("Rules").selectOption({ label: rules });
    if (ships) {
      await this.page.getByText("Duel options").click();
      await this.page.locator("details[open]").getByLabel("Ship lengths").fill(ships);
    }
    await this.press(button);
    return this.#link("Invitation link");
  }

  /** Unfolds the choices of a main button of the home page, which a wide window always shows. */
  async showChoices(opponent: "the computer" | "a friend" | "a stranger") {
    const toggle = this.page.getByLabel(`Choices for ${opponent}`);
    await toggle.waitFor({ state: "attached" });
    if (await toggle.isVisible()) await this.click(toggle);
  }

  /** By the compass, since a first game's hint covers the rest of the link on a phone. */
  async goHome() {
    await this.page.getByRole("link", { name: "Battleship" }).locator("svg").click();
  }

  /** In a first game on a phone, this frees the site's header. */
  async stopHints() {
    await this.press("Stop the hints");
  }

  async enterCode(code: string) {
    await this.open("/");
    await this.page.getByLabel("Room or tournament code").fill(code);
    await this.press("Go");
  }

  async takeSeat() {
    await this.button("Take the seat").waitFor();
    await this.page.getByLabel("Your name").fill(this.name);
    await this.press("Take the seat");
  }

  async watchFullRoom() {
    await this.page.getByRole("link", { name: "Watch the game" }).click();
  }

  async spectatorLink() {
    await this.press("Share");
    const link = await this.#link("Link for spectators");
    await this.press("Close");
    return link;
  }

  async offersSpectatorLink() {
    await this.press("Share");
    await this.button("Close").waitFor();
    const isOffered = (await this.page.getByLabel("Link for spectators").count()) > 0;
    await this.press("Close");
    return isOffered;
  }

  async loadFleet(text: string) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press("Load a file"),
    ]);
    await chooser.setFiles({ name: "fleet", mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  async dragShip(from: string, to: string) {
    await this.cell("Your fleet", from).dragTo(this.cell("Your fleet", to));
  }

  async turnShip(cell: string) {
    await this.cell("Your fleet", cell).click();
  }

  board(title: string) {
    return this.page.locator(`[role="grid"]${labelled(title)}`);
  }

  /** A cell such as `D3`; with a mark, only while it has that mark. */
  cell(board: string, cell: string, mark?: string) {
    const anyMark = `${labelled(cell)}, ${labelled(`${cell},`, "^=")}`;
    return this.board(board).locator(mark ? labelled(`${cell}, ${mark}`) : anyMark);
  }

  /** The marked cells of a board as `[cell, mark]`, in reading order. */
  marks(board: string) {
    return this.board(board).evaluate((grid) =>
      [...grid.querySelectorAll('[role="gridcell"][aria-label*=", "]')].map((cell) =>
        cell.ariaLabel.split(", "),
      ),
    );
  }

  async cellsMarked(board: string, wanted: string) {
    return (await this.marks(board)).flatMap(([cell, mark]) => (mark === wanted ? cell : []));
  }

  /** Fires, or under salvo turns aims. It waits for the user's turn. */
  async choose(board: string, cell: string) {
    await this.#outwaitDoubleClick();
    await this.cell(board, cell).click();
  }

  /** The figures of the shots at a fleet, by their names. */
  statistics(board: string) {
    const terms = this.page.locator(`section${labelled(board)} dt`);
    return terms.evaluateAll((all) =>
      Object.fromEntries(all.map((term) => [term.textContent, term.nextSibling.textContent])),
    );
  }

  async resign() {
    await this.press("Resign");
    await this.press("Yes, resign");
  }

  async seesConnection(state: "lost" | "back") {
    const banner = this.page.getByRole("alert").filter({ hasText: "Connection lost" });
    await banner.waitFor({ state: state === "lost" ? "visible" : "hidden" });
  }

  async #link(label: string) {
    const field = this.page.getByLabel(label);
    await this.page.waitForFunction((input) => input.value, await field.elementHandle());
    return field.inputValue();
  }
}
