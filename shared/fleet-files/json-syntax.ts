/** Parses JSON. Unlike `JSON.parse`, it keeps line numbers, and refuses a key that comes twice. */
import type { JsonToken } from "./problems.ts";
import { excerpt, FileFault, type Line } from "./reading.ts";

export interface Json {
  line: number;
  /** A string, number or other scalar, as text. */
  text?: string;
  items?: Json[];
  /** By key in lower case. A member's line is that of its key. */
  members?: Map<string, Json>;
}

const TOKEN = /"(?:[^"\\]|\\.)*"?|#.*|\/\/.*|[\w.+-]+|\S/g;
const MAX_DEPTH = 16;

export function parseJson(lines: Line[]): Json {
  const tokens = lines
    .flatMap(({ number, text }) => (text.match(TOKEN) ?? []).map((text) => ({ number, text })))
    .filter(({ text }) => !/^(?:#|\/\/)/.test(text));
  let at = 0;

  function unexpected(expected: JsonToken): FileFault {
    const token = tokens[at];
    if (!token)
      return new FileFault(tokens.at(-1)?.number ?? null, { code: "json-ends-early", expected });
    const text = excerpt(token.text.replaceAll('"', ""));
    return new FileFault(token.number, { code: "json-unexpected", expected, text });
  }

  function skip(text: string): boolean {
    if (tokens[at]?.text !== text) return false;
    at++;
    return true;
  }

  function scalar(expected: JsonToken): { line: number; text: string } {
    const token = tokens[at];
    const text = token ? scalarText(token.text) : null;
    if (!token || text === null) throw unexpected(expected);
    at++;
    return { line: token.number, text };
  }

  function eachUntil(close: string, read: () => void): void {
    while (!skip(close)) {
      read();
      if (!skip(",") && tokens[at]?.text !== close)
        throw unexpected(close === "]" ? "comma-or-bracket" : "comma-or-brace");
    }
  }

  function value(depth: number): Json {
    const line = tokens[at]?.number ?? 1;
    if (depth > MAX_DEPTH) throw new FileFault(line, { code: "json-too-deep" });
    if (skip("[")) {
      const items: Json[] = [];
      eachUntil("]", () => items.push(value(depth + 1)));
      return { line, items };
    }
    if (!skip("{")) return scalar("value");
    const members = new Map<string, Json>();
    eachUntil("}", () => {
      const key = scalar("key");
      if (members.has(key.text.toLowerCase())) {
        throw new FileFault(key.line, { code: "json-duplicate-key", text: excerpt(key.text) });
      }
      if (!skip(":")) throw unexpected("colon");
      members.set(key.text.toLowerCase(), { ...value(depth + 1), line: key.line });
    });
    return { line, members };
  }

  const root = value(0);
  if (at < tokens.length) throw unexpected("end");
  return root;
}

function scalarText(token: string): string | null {
  if (!token.startsWith('"')) return /^[\w.+-]/.test(token) ? token : null;
  try {
    return (JSON.parse(token) as string).replace(/[\p{Cc}\p{Cf}]/gu, " ").trim();
  } catch {
    return null;
  }
}
