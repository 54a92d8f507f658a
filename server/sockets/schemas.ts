/** The shape of each command. Whether its values make sense in a game is for the rules to say. */
import { z } from "zod";
import type { RulesRequest } from "../../shared/game/rules.ts";
import { DIRECTIONS } from "../../shared/game/ship.ts";
import { LIMITS } from "../../shared/core/limits.ts";
import { accept, refuse, type Result } from "../../shared/core/result.ts";
import { hasVisibleText } from "../../shared/core/visible-text.ts";
import type { Placement } from "../../shared/protocol/commands.ts";
import { REPORT_KINDS } from "../../shared/protocol/safety.ts";
import { FORMATS } from "../../shared/protocol/tournament.ts";
import { BOT_LEVELS } from "../../shared/protocol/view.ts";
import { TOURNAMENT_LIMITS } from "../../shared/tournament/settings.ts";
import { checkFields, line, list, PLAYER_REFERENCE, text } from "../limits/fields.ts";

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

const placement = {
  ships: list(ship, LIMITS.maxShips).optional(),
  random: z.literal(true).optional(),
  file: z.string().optional(),
};

const inRoom = z.strictObject({ id, room });
const inTournament = z.strictObject({ id, tournament: z.string() });
const aboutPlayer = z.strictObject({ id, ...PLAYER_REFERENCE });
const since = z.strictObject({ seq: whole, checksum: whole }).optional();
const flag = z.boolean().optional();

export const SCHEMAS = {
  create: z.strictObject({
    id,
    name,
    rules: rules.optional(),
    seat: z.literal([0, 1]).optional(),
    opponent: z.enum(BOT_LEVELS).optional(),
    listed: flag,
    watchable: flag,
    waitForBoth: flag,
    rated: flag,
    challenge: text(LIMITS.nameCharacters).optional(),
    chat: flag,
  }),
  join: inRoom.extend({ name, since }),
  watch: inRoom.extend({ since }),
  preview: inRoom,
  leave: inRoom,
  place: inRoom.extend(placement),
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
  rematch: inRoom.extend({ withdraw: flag, waitForBoth: flag }),
  chat: inRoom.extend({ text: text(LIMITS.chatCharacters) }),
  peek: inRoom,
  record: inRoom,
  queue: z.strictObject({ id, name, preset: z.string(), rated: flag }),
  unqueue: z.strictObject({ id, ticket: id }),
  ping: z.strictObject({ id }),
  report: aboutPlayer.extend({
    kind: z.enum(REPORT_KINDS),
    seq: whole.optional(),
    note: text(LIMITS.chatCharacters).optional(),
  }),
  block: aboutPlayer,
  unblock: z.strictObject({ id, block: line(LIMITS.idCharacters) }),
  blocks: aboutPlayer,
  "tournament:create": z.strictObject({
    id,
    title: text(TOURNAMENT_LIMITS.titleCharacters),
    format: z.enum(FORMATS),
    rules: rules.optional(),
    rounds: z.number().optional(),
    minutes: z.number().optional(),
    startsAt: z.number().optional(),
    ...{ chat: flag, rated: flag, listed: flag, generatedNames: flag },
  }),
  "tournament:join": inTournament.extend({ name }),
  "tournament:leave": inTournament,
  "tournament:watch": inTournament,
  "tournament:unwatch": inTournament,
  "tournament:take-over": inTournament.extend({ key: text(LIMITS.idCharacters) }),
  "tournament:place": inTournament.extend(placement),
  "tournament:start": inTournament,
  "tournament:end": inTournament,
  "tournament:remove": inTournament.extend({ entrant: whole }),
  "tournament:entry": inTournament.extend({ open: z.boolean() }),
  "tournament:host-key": inTournament,
  "tournament:again": inTournament,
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
  return checkFields(SCHEMAS[command], body) as Result<Fields<Name>>;
}

export function placementOf({
  ships,
  random,
  file,
}: Omit<Fields<"place">, "room">): Result<Placement> {
  if ([ships, random, file].filter((given) => given !== undefined).length !== 1) {
    return refuse("bad-request", 'Give exactly one of "ships", "random" and "file".');
  }
  if (ships) return accept({ ships });
  return accept(file === undefined ? { random: true } : { file });
}
