/** The header in a log's first entry: the format's version, and the room's opening. */
import type { z } from "zod";
import type { Opening } from "../../../shared/room/facts.ts";
import { NewerFormatError } from "./errors.ts";
import { FORMAT_1_OPENING } from "./format-1.ts";
import { FORMAT_2_OPENING } from "./format-2.ts";

/** Oldest first. Each schema is strict, so a new field or a wider value needs a new format. */
const FORMATS: { version: number; opening: z.ZodType<Opening> }[] = [
  { version: 1, opening: FORMAT_1_OPENING },
  { version: 2, opening: FORMAT_2_OPENING },
];

/** In the oldest format that can hold the opening, so that older nodes serve every room they can. */
export function writeHeader(opening: Opening): object {
  const format = FORMATS.find((each) => each.opening.safeParse(opening).success);
  if (!format) throw new Error("No stored format can hold this room's opening.");
  return { format: format.version, ...opening };
}

export function readHeader(header: unknown): Opening {
  const { format: version, ...fields } = { ...(header as { format?: unknown }) };
  const opening = FORMATS.find((each) => each.version === version)?.opening.safeParse(fields);
  if (!opening?.success) throw new NewerFormatError();
  return opening.data;
}
