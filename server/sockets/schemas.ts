/** The shape of each command. Whether its values make sense in a game is for the rules to say. */
import { z } from "zod";
import type { RulesRequest } from "../../shared/game/rules.ts";
import { DIRECTIONS } from "../../shared/game/ship.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Refused, type Result } from "../../shared/core/result.ts";
import { hasVisibleText } from "../../shared/core/visible-text.ts";
import { BOT_LEVELS } from "../../shared/protocol/view.ts";

const MAX_QUOTED_CHARACTERS = 40;

/** Counts as people do, so that an emoji is one character and not two. */
function text(maxCharacters: number): z.ZodString {
  return z.string().refine((value) => value.length <= maxCharacters || isShort(value), {
    error: `must be at most ${maxCharacters} characters long`,
    params: { limit: maxCharacters },
  });

  function isShort(value: string): boolean {
    return value.length <= 2 * maxCharacters && Array.from(value).length <= maxCharacters;
  }
}

/** The length is checked first, so that a huge list costs no more than a short one. */
function list<Item extends z.ZodType>(item: Item, max: number): z.ZodType<z.output<Item>[]> {
  const isShort = (value: unknown): boolean => !Array.isArray(value) || value.length <= max;
  const tooLong = { error: `must have at most ${max} items`, params: { limit: max } };
  return z.unknown().refine(isShort, tooLong).pipe(z.array(item));
}

const id = text(LIMITS.idCharacters).optional();
const room = z.string();
const name = text(LIMITS.nameCharacters)
  .transform((typed) => (hasVisibleText(typed) ? typed : undefined))
  .optional();
const whole = z.number().refine(Number.isInteger, "must be a whole number");
const ship = z.strictObject({
  row: whole,
  col: whole,
  direction: z.enum(DIRECTIONS),
  length: whole,
});

const rules = z.strictObject({
  preset: z.string().optional(),
  mode: z.string().optional(),
  size: z.number().optional(),
  fleet: z.union([z.literal("any"), list(z.number(), LIMITS.messageBytes / 64)]).optional(),
  touching: z.boolean().optional(),
  turnRule: z.string().optional(),
  turnSeconds: z.number().nullable().optional(),
}) as z.ZodType<RulesRequest>;

const inRoom = z.strictObject({ id, room });

export const SCHEMAS = {
  create: z.strictObject({
    id,
    name,
    rules: rules.optional(),
    seat: z.literal([0, 1]).optional(),
    opponent: z.enum(BOT_LEVELS).optional(),
    listed: z.boolean().optional(),
    watchable: z.boolean().optional(),
    waitForBoth: z.boolean().optional(),
  }),
  join: inRoom.extend({ name }),
  watch: inRoom,
  preview: inRoom,
  leave: inRoom,
  place: inRoom.extend({
    ships: list(ship, LIMITS.maxShips).optional(),
    random: z.literal(true).optional(),
    file: z.string().optional(),
  }),
  fire: z.compile(
    inRoom.extend({
      cells: list(z.strictObject({ row: whole, col: whole }), LIMITS.maxShips),
      after: whole.optional(),
    }),
    { strict: true },
  ),
  resign: inRoom,
  claim: inRoom,
  unseat: inRoom,
  rematch: inRoom.extend({ withdraw: z.boolean().optional(), waitForBoth: z.boolean().optional() }),
  chat: inRoom.extend({ text: text(LIMITS.chatCharacters) }),
  peek: inRoom,
  record: inRoom,
  queue: z.strictObject({ id, name, preset: z.string() }),
  unqueue: z.strictObject({ id, ticket: id }),
  ping: z.strictObject({ id }),
};

export type KnownCommand = keyof typeof SCHEMAS;
export type Fields<Name extends KnownCommand> = z.output<(typeof SCHEMAS)[Name]>;

export function isKnownCommand(command: unknown): command is KnownCommand {
  return typeof command === "string" && Object.hasOwn(SCHEMAS, command);
}

export function readFields<Name extends KnownCommand>(
  command: Name,
  args: unknown[],
): Result<Fields<Name>> {
  const [body] = args;
  if (args.length !== 1 || !body || Object.getPrototypeOf(body) !== Object.prototype) {
    return refuse("bad-request", "A command takes one object, and then the acknowledgement.");
  }
  const parsed = SCHEMAS[command].safeParse(body);
  return parsed.success ? accept(parsed.data as Fields<Name>) : explain(parsed.error.issues[0]);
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
    case "custom":
      return issue.message;
    default:
      return "has the wrong form";
  }
}
