/** Checks the fields of a command or a request, and names the first that is at fault. */
import { z } from "zod";
import { LIMITS } from "../../shared/core/limits.ts";
import { asOneLine, hasVisibleText } from "../../shared/core/visible-text.ts";
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";

const MAX_QUOTED_CHARACTERS = 40;

/** Counts as people do, so that an emoji is one character and not two. */
export function text(maxCharacters: number): z.ZodString {
  const tooLong = {
    error: `must be at most ${maxCharacters} characters long`,
    params: { limit: maxCharacters },
  };
  return z
    .string()
    .refine((value) => value.length <= maxCharacters || isShort(value), tooLong)
    .meta({ maxLength: maxCharacters });

  function isShort(value: string): boolean {
    return value.length <= 2 * maxCharacters && Array.from(value).length <= maxCharacters;
  }
}

export function line(maxCharacters: number): z.ZodString {
  const isLine = (typed: string): boolean => hasVisibleText(typed) && asOneLine(typed) === typed;
  return text(maxCharacters).refine(isLine, "must be one line of visible text");
}

/** The fields of a `PlayerReference`. */
export const PLAYER_REFERENCE = {
  name: text(4 * LIMITS.nameCharacters).optional(),
  room: text(32).optional(),
  seat: z.literal([0, 1]).optional(),
  tournament: text(32).optional(),
  entrant: z.int().optional(),
};

/** The length is checked first, so that a huge list costs no more than a short one. */
export function list<Item extends z.ZodType>(item: Item, max: number): z.ZodType<z.output<Item>[]> {
  const isShort = (value: unknown): boolean => !Array.isArray(value) || value.length <= max;
  const tooLong = { error: `must have at most ${max} items`, params: { limit: max } };
  const shape = z.toJSONSchema(z.array(item).max(max), { io: "input", target: "openapi-3.0" });
  return z
    .unknown()
    .refine(isShort, tooLong)
    .pipe(z.array(item))
    .meta({ ...shape });
}

export function checkFields<Schema extends z.ZodType>(
  schema: Schema,
  fields: unknown,
): Result<z.output<Schema>> {
  const parsed = schema.safeParse(fields);
  return parsed.success ? accept(parsed.data) : explain(parsed.error.issues[0]);
}

function explain(issue: z.core.$ZodIssue | undefined): Refused {
  if (!issue) return refuse("bad-request");
  const unknown = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  const field = [...issue.path, ...unknown].join(".").slice(0, MAX_QUOTED_CHARACTERS);
  const message = `The field "${field}" ${describeIssue(issue)}.`;
  const limit: unknown = issue.code === "custom" && issue.params?.limit;
  return typeof limit === "number"
    ? refuse("too-large", message, { field, cause: "too-long", limit })
    : refuse("bad-request", message, { field });
}

function describeIssue(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "unrecognized_keys":
      return "is not known";
    case "invalid_type":
      return `must be given, as ${/^[aeiou]/.test(issue.expected) ? "an" : "a"} ${issue.expected}`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "too_small":
      return `must be at least ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
    case "custom":
      return issue.message;
    default:
      return "has the wrong form";
  }
}
