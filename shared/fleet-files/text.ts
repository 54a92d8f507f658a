/** Turns a file into plain lines and their cells, whichever program saved it. */
import { legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import Papa from "papaparse";
import { LIMITS } from "../core/limits.ts";
import { FileFault, type Line } from "./reading.ts";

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

/** Bounds the work. The largest board, full of ships of two cells, takes 5,001 lines. */
const MAX_LINES = 6000;
/** A longer line is no row of a sheet, though it may be JSON or a whole ship list. */
export const MAX_ROW_LENGTH = 20 * LIMITS.maxSize;

export function linesOf(content: string | Uint8Array): Line[] {
  const start = content.slice(0, LIMITS.fleetFileBytes + 1);
  const bytes = typeof start === "string" ? new TextEncoder().encode(start) : start;
  let text = (typeof start === "string" ? start : decode(start)).replace(LEFTOVERS, "");
  if (bytes.length > LIMITS.fleetFileBytes) {
    const code = BINARY.test(text) ? "workbook-too-large" : "file-too-large";
    throw new FileFault(null, { code, maxKiB: LIMITS.fleetFileBytes / 1024 });
  }
  if (BINARY.test(text)) throw new FileFault(null, { code: "not-text" });
  for (const [pattern, plain] of LOOK_ALIKES) text = text.replace(pattern, plain);
  if (text.trim() === "") throw new FileFault(null, { code: "empty-file" });
  const lines = text
    .replace(/[！-～]/g, (fullWidth) => fullWidth.normalize("NFKC"))
    .replace(/\n$/, "")
    .split(/\r{0,2}\n|\r(?!$)|[\u2028\u2029]/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) {
    throw new FileFault(null, { code: "too-many-lines", maxLines: MAX_LINES });
  }
  return lines
    .map((line, index) => lineOf(index + 1, line.replace("\r", "")))
    .filter((line) => !WRAPPING.test(line.text));
}

/**
 * A byte order mark overrides the encoding that is named here. No detector is used: chardet misses
 * UTF-16 without a mark, and jschardet takes terminal colours or a first row of `BM...` for binary.
 */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0) return legacyHookDecode(bytes, "utf-16be");
  if (bytes[1] === 0) return legacyHookDecode(bytes, "utf-16le");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return legacyHookDecode(bytes, "windows-1252");
  }
}

/** Each line is parsed alone, so that titles and comments have no say in the separator of rows. */
export function lineOf(number: number, text: string): Line {
  const isRow = text.length <= MAX_ROW_LENGTH && /[;,\t|"]/.test(text);
  const delimitersToGuess = [";", ",", "\t", "|"].filter((each) => text.includes(each));
  const config = { delimitersToGuess, newline: "\n" as const };
  const padded = /^ +|(?<! ) +$|(?<=[;,]) +(?=")/g;
  const [cells = [text]] = isRow ? Papa.parse<string[]>(text.replace(padded, ""), config).data : [];
  // A sheet with another separator pads whole lines with its own.
  if (isRow) cells[cells.length - 1] = cells.at(-1)?.replace(/(?<![,;])[,;]+$/, "") ?? "";
  return { number, text, cells: cells.map((cell) => cell.trim()) };
}
