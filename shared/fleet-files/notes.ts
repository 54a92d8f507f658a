/** How a fleet file was read, as codes with values, and in English. */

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
