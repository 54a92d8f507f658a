/** Reads a JSON file that a person gives the tester, and names the line or the field of a fault. */
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { z } from "zod";
import { Failure, USAGE_STATUS } from "../terminal/failure.ts";

interface Format<Value> {
  maxBytes: number;
  parse: (text: string) => unknown;
  schema: z.ZodType<Value>;
}

export async function readJsonFile<Value>(path: string, format: Format<Value>): Promise<Value> {
  const { maxBytes, parse, schema } = format;
  let value: unknown;
  try {
    const bytes = await buffer(createReadStream(path, { end: maxBytes }));
    if (bytes.length > maxBytes) throw new Error(`It is larger than ${maxBytes} bytes.`);
    // PowerShell redirects output as UTF-16, with a byte order mark.
    value = parse(legacyHookDecode(bytes, "utf-8"));
  } catch (error) {
    throw faultIn(path, (error as Error).message);
  }
  const checked = schema.safeParse(value);
  if (checked.success) return checked.data;
  // A misspelt field also makes the right one missing, and is the more useful to hear of.
  const { issues } = checked.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const isUnknown = issue?.code === "unrecognized_keys";
  const field = [...(issue?.path ?? []), ...(isUnknown ? issue.keys.slice(0, 1) : [])]
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("")
    .replace(/^\./, "");
  const cause = isUnknown ? "There is no such field here." : issue?.message;
  throw faultIn(path, `${field || "the whole file"}: ${cause ?? ""}`);
}

function faultIn(path: string, cause: string): Failure {
  return new Failure(`Cannot use ${path}: ${cause}`, { status: USAGE_STATUS });
}
