/** Reads ships under a header that names their columns. */
import { notesOnNames, readEntries, type Entry } from "./fields.ts";
import type { Header, WordLine } from "./list-lines.ts";
import type { ReadingNote } from "./notes.ts";
import { excerpt, FileFault, type Fleet, type Reading } from "./reading.ts";
import { checkCount, countOf } from "./ship-list.ts";
import { proseIndex, readDirection, readInteger, readShipKind } from "./words.ts";

export function readTable(
  header: Header,
  body: WordLine[],
  fleet: Fleet,
  skipped: ReadingNote[],
): Reading {
  const { headings } = header;
  // Beside a whole cell, its row and column say nothing new.
  const hasCell = header.fields.includes("cell");
  const fields = header.fields.map((field) =>
    hasCell && (field === "row" || field === "col") ? null : field,
  );
  const count = countOf(body);
  const last = headings.findLastIndex(Boolean);
  const known = headings.filter((_, at) => fields[at]);
  const unknown = headings.filter((heading, at) => heading && !fields[at]);

  const entries = body.slice(count ? 1 : 0).map(({ number: line, text, cells, words }) => {
    const unframed = headings[0] && text.startsWith("|") ? cells.slice(1) : cells;
    const values = cells.filter(Boolean).length > 1 ? unframed : words;
    const entry: Entry = { line, fields: [] };
    for (const [at, value] of values.entries()) {
      const field = fields[at > last && fields[last] === "cells" ? last : at];
      const isNumber = readInteger(value) !== null;
      if (!value || (!field && headings[at])) continue;
      if (field)
        entry.fields.push([field === "cells" && isNumber && at <= last ? "length" : field, value]);
      else if (isNumber && at > last && values.some(readShipKind))
        entry.fields.push(["length", value]);
      // Programs number their rows in a first column with no heading.
      else if (isNumber && at === 0) continue;
      else if (isRemark(value)) unknown.push(value);
      else throw new FileFault(line, { code: "no-heading", text: excerpt(value) });
    }
    return entry;
  });
  const reading = readEntries(entries, fleet, [
    { code: "table" },
    ...notesOnNames(known, unknown),
    ...skipped,
  ]);
  if (count) checkCount(count, entries.length);
  return reading;
}

function isRemark(text: string): boolean {
  return proseIndex(text) >= 0 && !readDirection(text) && !readShipKind(text);
}
