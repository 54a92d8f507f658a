/** Turns a file into plain lines and their cells, whichever program saved it. */
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import Encoding from "encoding-japanese";
import Papa from "papaparse";
import { toAsciiForms } from "../core/ascii.ts";
import { LIMITS } from "../core/limits.ts";
import { FileFault, tooMany } from "./reading.ts";

export interface Line {
  /** From 1. */
  line: number;
  text: string;
  /** The line as a row of CSV, each cell trimmed. A line with no separator has one cell. */
  cells: string[];
}

/** Control characters, or the opening of a PDF or of rich text. */
const BINARY = /[^\P{Cc}\s\x80-\x9f]|^(?:%PDF-|\{\\rtf)/u;
// eslint-disable-next-line no-control-regex -- A terminal's colours, and the end-of-file mark of DOS.
const LEFTOVERS = /\x1b\[[\d;]{0,20}m|\x1a$/g;
/** Excel's note of its separator, and the fence of a Markdown code block. */
const WRAPPING = /^(?:"?sep=.[",;\t]*|```\w*) *$/i;
const LOOK_ALIKES: [RegExp, string][] = [
  [/\p{Cf}|\p{Variation_Selector}/gu, ""],
  [/\p{Zs}/gu, " "],
  [/[“”„]/g, '"'],
  [/[‘’]/g, "'"],
  [/…/g, "..."],
  [/[−‐‑]/g, "-"],
  [/[│┃║]/g, "|"],
];

/** Stands for the bar at the left of a table: a blank that is no cell. */
export const FRAME = "\v";
/** Bounds the work. The largest board, full of ships of two cells, takes 5,001 lines. */
const MAX_LINES = 6000;
const CSV_PARSERS = [";", "\t", "|", ","].map((delimiter) => ({
  delimiter,
  parser: new Papa.Parser({ delimiter, newline: "\n" }),
}));

export function linesOf(content: string | Uint8Array): Line[] {
  const start = content.slice(0, LIMITS.fleetFileBytes + 1);
  const bytes = typeof start === "string" ? new TextEncoder().encode(start) : start;
  if (bytes.length > LIMITS.fleetFileBytes) {
    throw new FileFault(null, { code: "file-too-large", maxKiB: LIMITS.fleetFileBytes / 1024 });
  }
  let text = typeof start === "string" ? start : decode(start);
  text = text.replace(LEFTOVERS, "");
  if (BINARY.test(text)) throw new FileFault(null, { code: "not-text" });
  for (const [pattern, plain] of LOOK_ALIKES) text = text.replace(pattern, plain);
  if (text.trim() === "") throw new FileFault(null, { code: "empty-file" });
  const lines = toAsciiForms(text)
    .replace(/\n$/, "")
    .split(/\r{0,2}\n|\r(?!$)|[\u2028\u2029]/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw tooMany(null, MAX_LINES, "lines");
  // Bars frame a table if they start all its rows. With `||`, they may only follow empty cells.
  const isFramed = lines.every((line) => !line.includes("|") || /^\s*\|(?!.*\|\|)[^|]/.test(line));
  const unframe = (line: string): string => line.replace("|", FRAME).replace(/\|\s*$/, "");
  return lines
    .map((line, at) => lineOf(at + 1, (isFramed ? unframe(line) : line).replace("\r", "")))
    .filter((line) => !WRAPPING.test(line.text));
}

/** The detector goes by which bytes are valid. Statistical ones guess wrong on so few letters. */
function decode(bytes: Uint8Array): string {
  // It takes the escape of a terminal's colours for a Japanese encoding.
  const sample = bytes.map((byte) => (byte === 0x1b ? 0x20 : byte));
  const found = Encoding.detect(sample, ["UTF16BE", "UTF16LE", "UTF8"]);
  return legacyHookDecode(bytes, found ? found.replace("UTF", "UTF-") : "windows-1252");
}

/** A line's commonest separator is its own, so titles and comments have no say in that of rows. */
export function lineOf(line: number, text: string): Line {
  if (!/[;\t|,"]/.test(text)) return { line, text, cells: [text.trim()] };
  const counts = CSV_PARSERS.map(({ delimiter }) => text.split(delimiter).length);
  const parser = CSV_PARSERS[counts.indexOf(Math.max(...counts))]?.parser;
  const unpadded = text.replace(/(?<![^;,]) +(?=")|(?<=") +$/g, "");
  const [cells = []] = (parser?.parse(unpadded, 0, false) as Papa.ParseResult<string[]>).data;
  // A sheet with another separator pads whole lines with its own.
  cells.push(cells.pop()?.replace(/(?<![,;])[,;]+$/, "") ?? "");
  return { line, text, cells: cells.map((cell) => cell.trim()) };
}
