/** Opens and saves fleet files. */
import { LIMITS } from "../../../../shared/core/limits.ts";
import { writeFleetFile } from "../../../../shared/fleet-files/write.ts";
import type { FleetRules } from "../../../../shared/game/fleet.ts";
import type { Ship } from "../../../../shared/game/ship.ts";
import { t } from "../../i18n/format.ts";

const REVOKE_AFTER_MS = 60_000;

/** The ships of a file and a sentence on how it was read, or a sentence on why it has none. */
export type LoadedFleet = { ships: Ship[]; howRead?: string } | { problem: string };

/** Reads a file, or pasted text. It never rejects. */
export async function readFleet(source: Blob | string, rules: FleetRules): Promise<LoadedFleet> {
  const [reader, content] = await Promise.all([
    import("./file-reader.ts").catch(() => null),
    typeof source === "string" ? source : bytesOf(source).catch(() => null),
  ]);
  if (!reader) return { problem: t("file.readerMissing") };
  if (content === null) return { problem: t("file.cannotOpen") };
  const file = reader.readFleetFile(content, rules);
  if (!file.ok) return { problem: reader.describeFileRefusal(file.error) };
  return { ships: file.value.ships, howRead: reader.describeReading(file.value.howRead) };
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
