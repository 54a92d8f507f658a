/**
 * Gives each of two players their own zoom of a large board. A shared one would show the next
 * player which part of their fleet the last one was looking at.
 */
import type { Seat } from "../../../sdk/index.ts";
import { fieldsOf, openRecords } from "../../state/storage.ts";

const records = openRecords(() => sessionStorage);

/** Call it while no board is shown. */
export function switchZoomTo(seat: Seat): void {
  const aside = `zoom-aside.${location.pathname}`;
  const { owner, zooms } = records.read(aside);
  if (owner === seat) return;
  const names = records.names().filter((name) => name.startsWith(`zoom.${location.pathname}.`));
  const current = Object.fromEntries(names.map((name) => [name, records.read(name)]));
  for (const name of names) records.remove(name);
  for (const [name, zoom] of Object.entries(fieldsOf(zooms))) records.write(name, fieldsOf(zoom));
  records.write(aside, { owner: seat, zooms: current });
}
