/** How a fleet file was read, as codes with values, and in English. */
import { excerpt } from "./reading.ts";
import type { Field } from "./words.ts";

export type ReadingNote =
  // The format
  | { code: "list" | "table" | "json" | "grid" }
  // How places are given
  | { code: "letters-are-columns" | "letters-are-rows" | "row-first" | "column-first" }
  | { code: "x-is-column" | "from-zero" | "blank-water" }
  | { code: "water"; text: string }
  // What holds no ships. `ignored` names columns or keys.
  | { code: "titles" | "comments"; lines: number }
  | { code: "ignored"; text: string };

/** Notes on the lines that hold no ships, where there are any. */
export function skippedLines(titles: number, comments: number): ReadingNote[] {
  const notes = [
    { code: "titles", lines: titles },
    { code: "comments", lines: comments },
  ] as const;
  return notes.filter(({ lines }) => lines > 0);
}

/** Notes on headings or keys: how x and y were taken, and which of them mean nothing here. */
export function notesOnNames(names: [string, Field | null][]): ReadingNote[] {
  const hasX = names.some(([name, field]) => field && /^x|(?<!inde)x\d?$/i.test(name));
  const notes: ReadingNote[] = hasX ? [{ code: "x-is-column" }] : [];
  const text = excerpt(names.flatMap(([name, field]) => (name && !field ? name : [])).join(", "));
  return text ? [...notes, { code: "ignored", text }] : notes;
}

const PHRASES = {
  list: "a list of ships",
  table: "a table with a header",
  json: "JSON",
  grid: "a grid",
  "letters-are-columns": "letters are columns",
  "letters-are-rows": "letters are rows",
  "row-first": "the row comes before the column",
  "column-first": "the column comes before the row",
  "x-is-column": "x is the column",
  "from-zero": "rows and columns count from 0",
  "blank-water": "blanks are water",
};

function describeNote(note: ReadingNote): string {
  if ("text" in note) return `"${note.text}" is ${note.code}`;
  if (!("lines" in note)) return PHRASES[note.code];
  return `${note.lines} ${note.code === "titles" ? "title" : "comment"} line${note.lines > 1 ? "s" : ""}`;
}

/** Such as "Read as a grid; letters are columns; 1 title line." */
export function describeReading(notes: readonly ReadingNote[]): string {
  return `Read as ${notes.map(describeNote).join("; ")}.`;
}
