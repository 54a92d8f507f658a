/** Fleet files on their way in and out of the browser. */
import { LIMITS } from "../../../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../../../shared/core/result.ts";
import { writeFleetFile } from "../../../../shared/fleet-files/write.ts";
import type { FleetRules } from "../../../../shared/game/fleet.ts";
import type { Ship } from "../../../../shared/game/ship.ts";

const REVOKE_AFTER_MS = 60_000;

/** Reads a file, or pasted text. It never rejects. */
export async function readFleet(source: Blob | string, rules: FleetRules): Promise<Result<Ship[]>> {
  const [reader, content] = await Promise.all([
    import("../../../../shared/fleet-files/read.ts").catch(() => null),
    typeof source === "string" ? source : bytesOf(source).catch(() => null),
  ]);
  if (!reader) {
    return refuse("unavailable", "the file reader did not arrive. Reload the page and try again");
  }
  if (content === null) return refuse("bad-file", "the browser could not open that file");
  const file = reader.readFleetFile(content, rules);
  return file.ok ? accept(file.value.ships) : file;
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  // One byte past the limit is enough for the reader to refuse a file of any size.
  return new Uint8Array(await file.slice(0, LIMITS.fleetFileBytes + 1).arrayBuffer());
}

export function saveFleet(ships: readonly Ship[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([writeFleetFile(ships)], { type: "text/plain" }));
  link.download = "fleet.txt";
  link.click();
  // Safari reads the address only after the player has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}
