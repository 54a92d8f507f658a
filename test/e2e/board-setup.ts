/** Hunts played by SDK clients, and the gestures that a board is tested and measured with. */
import { connect, newSecret } from "../../client/sdk/index.ts";
import { cellAt } from "../../shared/game/cell.ts";

/** A hunt with its fleet hidden and the hunter's seat free. */
export async function hideFleet(url: string, rules, placement) {
  const [hider, hunter] = [0, 1].map(() => connect(url, { secret: newSecret() }));
  const room = await hider.create({ name: "Ada", rules: { preset: "hunt", ...rules }, seat: 0 });
  await room.place(placement);
  return {
    room,
    seatHunter: () => hunter.join(room.code, { name: "Bo" }),
    close: () => [hider, hunter].forEach((client) => client.close()),
  };
}

/** The `nth` cell of a walk that scatters over a 100 by 100 board and repeats no cell. */
export function scattered(nth: number) {
  return cellAt((nth * nth * 100 + nth * 3719) % 10_000, 100);
}

export async function fireScattered(room, count: number) {
  for (let nth = 0; nth < count; nth++) await room.fire(scattered(nth));
}

/** Moves fingers through `steps`, each a list of their points. */
export async function touch(page, steps: { x: number; y: number }[][]) {
  const devtools = await page.context().newCDPSession(page);
  for (const [step, touchPoints] of [...steps, []].entries()) {
    const type = step === 0 ? "touchStart" : step === steps.length ? "touchEnd" : "touchMove";
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await devtools.detach();
}

/** The middle of the part of the page's board that is in sight. */
export async function middleOfView(page) {
  const { x, y, width, height } = await page.locator(".board-frame").boundingBox();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}
