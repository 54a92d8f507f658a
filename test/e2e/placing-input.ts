/** Input on the placing screen: real mouse, touch and key events, and files. */
import { expect } from "vitest";
import type { AppDriver } from "./app-driver.ts";

const BOARD = "Your fleet";

export function placingInput(user: AppDriver) {
  const { page } = user;
  const centre = async (cell: string) => {
    const box = await user.cell(BOARD, cell).boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };

  return {
    centre,

    /** `cells` are names in reading order, with spaces between. */
    seesShips: (cells: string) =>
      expect.poll(async () => (await user.cellsMarked(BOARD, "ship")).join(" ")).toBe(cells),

    /** Waits for what the live region says. */
    seesStatus: (text: string) =>
      expect
        .poll(() => page.getByRole("status", { name: "Last step" }).textContent())
        .toContain(text),

    async keys(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },

    /** Leaves the button held down. */
    async mouseDrag(from: string, to: string) {
      const [start, end] = [await centre(from), await centre(to)];
      await page.mouse.move(start.x, start.y);
      await page.mouse.down();
      await page.mouse.move(end.x, end.y, { steps: 3 });
    },

    /** Goes through the browser's own gesture handling, which could scroll the page instead. */
    async touchDrag(from: string, to: string) {
      const [start, end] = [await centre(from), await centre(to)];
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", start);
      for (const part of [0.25, 0.5, 0.75, 1]) {
        const [x, y] = ["x", "y"].map((axis) => start[axis] + part * (end[axis] - start[axis]));
        await touch("touchMove", { x, y });
      }
      await touch("touchEnd");
    },

    async dropFile(text: string) {
      const dataTransfer = await page.evaluateHandle(`{
        const transfer = new DataTransfer();
        transfer.items.add(new File([${JSON.stringify(text)}], "fleet.txt"));
        transfer;
      }`);
      await page.dispatchEvent("h1", "dragenter", { dataTransfer });
      await user.sees("Drop a fleet file");
      await page.dispatchEvent("h1", "drop", { dataTransfer });
    },
  };
}
