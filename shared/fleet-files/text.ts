/** Turns a file into plain lines, whichever program saved it. */
import { LIMITS } from "../core/limits.ts";
import { FileFault, type Line } from "./reading.ts";

/** Control characters, or the opening of a ZIP (as workbooks are), a PDF or rich text. */
const BINARY = /[^\P{Cc}\s\x80-\x9f]|^(?:%PDF-|\{\\rtf)/u;

// The ranges from 0x80 are Windows-1252's, which some versions of Node decode as Latin-1.
const LOOK_ALIKES: [RegExp, string][] = [
  [/\p{Cf}|\p{Variation_Selector}/gu, ""],
  [/\p{Zs}/gu, " "],
  [/[“”„\x84\x93\x94]/g, '"'],
  [/[‘’\x91\x92]/g, "'"],
  [/[…\x85]/g, "..."],
  [/[−‐‑]/g, "-"],
  [/\x96/g, "–"],
  [/\x97/g, "—"],
  [/[│┃║]/g, "|"],
  [/[\x80-\x9f]/g, "\uFFFD"],
];

// eslint-disable-next-line no-control-regex -- A terminal's colours, and the end-of-file mark of DOS.
const LEFTOVERS = /\x1b\[[\d;]{0,20}m|\x1a$/g;
const FULL_WIDTH = /[！-～]/g;
/** Excel's note of its separator, and the fence of a Markdown code block. */
const WRAPPING = /^(?:"?sep=.[",;\t]*|```\w*) *$/i;

/** Bounds the work. The largest board, full of ships of two cells, takes 5,001 lines. */
const MAX_LINES = 6000;

export function linesOf(content: string | Uint8Array): Line[] {
  if (isTooLarge(content)) {
    const code = isWorkbook(content) ? "workbook-too-large" : "file-too-large";
    throw new FileFault(null, { code, maxKiB: LIMITS.fleetFileBytes / 1024 });
  }
  let text = (typeof content === "string" ? content : decode(content)).replace(LEFTOVERS, "");
  if (BINARY.test(text)) {
    throw new FileFault(null, { code: "not-text" });
  }
  for (const [pattern, plain] of LOOK_ALIKES) text = text.replace(pattern, plain);
  const lines = text
    .replace(FULL_WIDTH, (character) => character.normalize("NFKC"))
    .split(/\r{0,2}\n|[\r\u2028\u2029]/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) {
    throw new FileFault(null, { code: "too-many-lines", maxLines: MAX_LINES });
  }
  return lines
    .map((line, index) => ({ number: index + 1, text: line }))
    .filter((line) => !WRAPPING.test(line.text));
}

function isTooLarge(content: string | Uint8Array): boolean {
  if (content.length > LIMITS.fleetFileBytes) return true;
  return typeof content === "string" && isTooLarge(new TextEncoder().encode(content));
}

function isWorkbook([first, second]: string | Uint8Array): boolean {
  return (first === 0x50 && second === 0x4b) || (first === 0xd0 && second === 0xcf);
}

function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // Without a byte order mark, UTF-16 shows in the zero half of its first character.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
