/** One person at the web app, in any engine. Each step waits for what it needs. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { temporaryFolder } from "../support/temporary-folder.ts";
import type { Point, Size, Tab } from "./engine.ts";
import {
  isCached,
  labelsOf,
  locate,
  settle,
  sidewaysScrollPx,
  visibleText,
  type Target,
} from "./in-page.ts";

export const DESKTOP: Size = { width: 1280, height: 800 };
export const PHONE: Size = { width: 360, height: 640 };

/** A little more than the page takes for a double click, whose second half it may ignore. */
const DOUBLE_CLICK = { ms: 420, px: 40 };

const boardNamed = (board: string) => `[role=grid][aria-label=${JSON.stringify(board)}]`;
const cellOn = (board: string, cell: string) => ({
  selector: `${boardNamed(board)} :is([aria-label="${cell}"], [aria-label^="${cell},"])`,
});

export class User {
  readonly tab: Tab;
  readonly #origin: string;
  readonly #engineName: string;
  #lastClick = { atMs: -Infinity, x: 0, y: 0 };

  constructor(tab: Tab, origin: string, engineName: string) {
    this.tab = tab;
    this.#origin = origin;
    this.#engineName = engineName;
  }

  open(path: string) {
    return this.tab.goto(this.#origin + path);
  }

  reload() {
    return this.tab.reload();
  }

  /** Runs a function in the page. It sees its arguments, and nothing else of the test. */
  run(action, ...args) {
    return this.tab.evaluate(`(${action})(...${JSON.stringify(args)})`);
  }

  async sees(text: string | RegExp) {
    await expect.poll(() => this.run(visibleText)).toMatch(text);
  }

  /** Until the service worker can serve the app. It needs a `secure` user. */
  async waitUntilCached() {
    await expect.poll(() => this.run(isCached)).toBe(true);
  }

  /** A button, a link, a summary or the label of a choice. */
  press(name: string) {
    return this.click({ selector: "button, a, summary, label", name });
  }

  /** Replaces what the field holds. `\n` is Enter. */
  async fill(label: string, text: string) {
    await this.click({ selector: "input, textarea", name: label });
    await this.run(() => document.activeElement.select());
    await this.tab.type(text);
  }

  async click(target: Target) {
    const { x, y } = await this.#locate(target);
    const last = this.#lastClick;
    const leftMs = last.atMs + DOUBLE_CLICK.ms - performance.now();
    if (leftMs > 0 && Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.px) {
      await sleep(leftMs);
      return this.click(target);
    }
    await this.tab.mouse([{ x, y }]);
    this.#lastClick = { atMs: performance.now(), x, y };
  }

  clickCell(board: string, cell: string) {
    return this.click(cellOn(board, cell));
  }

  /** Both cells have to fit on the screen together. */
  async drag(board: string, from: string, to: string) {
    await this.#locate(cellOn(board, from));
    const end = await this.#locate(cellOn(board, to));
    const start = await this.#locate(cellOn(board, from));
    const halfway = { x: (start.x + end.x) >> 1, y: (start.y + end.y) >> 1 };
    await this.tab.mouse([start, halfway, end]);
  }

  /** `cells` are all that have the mark, in reading order, with spaces between. */
  async seesMarked(board: string, mark: string, cells: string) {
    const marked = async () => {
      const labels = await this.run(labelsOf, `${boardNamed(board)} [aria-label*=", ${mark}"]`);
      return labels.map((label) => label.split(",")[0]).join(" ");
    };
    await expect.poll(marked).toBe(cells);
  }

  /** Neither driver can work the system's file dialog, so the file goes straight to the input. */
  async loadFile(content: string | Uint8Array) {
    const path = join(temporaryFolder(), "fleet.txt");
    writeFileSync(path, content);
    await expect.poll(() => this.run(labelsOf, "input[type=file]")).toHaveLength(1);
    await this.tab.chooseFile(path);
  }

  /** Presses `control`, and gives the text of the file that the browser saves as `fileName`. */
  async download(control: string, fileName: string) {
    const path = join(this.tab.downloads, fileName);
    await this.press(control);
    // Both engines write elsewhere, and move the whole file over an empty one.
    await expect.poll(() => readFileSync(path, "utf8")).not.toBe("");
    const text = readFileSync(path, "utf8");
    rmSync(path);
    return text;
  }

  /** Fails if the page scrolls sideways at either width. `SCREENSHOTS` names a folder for pictures. */
  async checkLayout(screen: string) {
    const original = await this.run(() => ({ width: innerWidth, height: innerHeight }));
    for (const size of [DESKTOP, PHONE]) {
      await this.tab.resize(size);
      await this.run(settle);
      if (process.env.SCREENSHOTS) {
        const name = `${screen}-${size.width}-${this.#engineName}.png`;
        writeFileSync(join(process.env.SCREENSHOTS, name), await this.tab.screenshot());
      }
      const message = `sideways scrolling of ${screen} at ${size.width} px`;
      await expect.poll(() => this.run(sidewaysScrollPx), { message }).toBe(0);
    }
    await this.tab.resize(original);
  }

  async #locate(target: Target): Promise<Point> {
    let found;
    await expect
      .poll(async () => (found = await this.run(locate, target)), {
        message: target.name ?? target.selector,
      })
      .toHaveProperty("x");
    return found;
  }
}
