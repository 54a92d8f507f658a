/** Saves the game's record as a JSON file. */
import type { Room } from "../../../sdk/index.ts";

/** Some browsers start reading the file well after the click. */
const FILE_LIFETIME_MS = 60_000;

export async function downloadRecord(room: Room): Promise<void> {
  const text = `${JSON.stringify(await room.record())}\n`;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `battleship-${room.code}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), FILE_LIFETIME_MS);
}
