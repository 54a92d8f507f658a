/** A scenario file: stages, a weighted mix of rooms, and what runs beside them. */
import { evaluate, iterator, parse, type MemberNode } from "@humanwhocodes/momoa";
import { z } from "zod";
import { PRESETS, type Preset } from "../../shared/game/rules.ts";
import { BOT_LEVELS } from "../../shared/protocol/view.ts";
import { FORMATS } from "../../shared/protocol/tournament.ts";
import { MAX_ENTRANTS } from "../../shared/tournament/settings.ts";
import { readJsonFile } from "./json-file.ts";
import { THRESHOLDS, type Thresholds } from "./results/thresholds.ts";
import { peakRooms, resolveStages, roomsByEntry } from "./stages.ts";

export const MAX_ROOMS = 1_000_000;
/** Each takes two new accounts, and a server lets an address make 600 at once. */
export const MAX_RATED_ROOMS = 100;
const MAX_FILE_BYTES = 64 * 1024;
const MAX_STAGES = 50;
const MAX_MIX_ENTRIES = 20;
/** The names under which results are given for what is not in the mix. */
export const EXTRAS = ["crowd", "tournament"] as const;

const name = z.string().trim().min(1).max(60);
const whole = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);
const preset = z.enum(Object.keys(PRESETS) as Preset[]).default("classic");
const duel = z.enum(["classic", "salvo", "sea-battle"]).default("classic");

/** One time, or the range from which each room draws its own. */
function thinkMs(most: number): z.ZodType<ThinkMs> {
  const error = `It must be a whole number from 0 to ${most}, or two of them, as in [500, 3000].`;
  return z
    .union([whole(0, most), z.tuple([whole(0, most), whole(0, most)])], { error })
    .refine((ms) => typeof ms === "number" || ms[0] <= ms[1], "The lower time comes first.")
    .default(1000);
}

const untimed = thinkMs(60_000);
/** Well inside the clock of a quick match, a rated game or a tournament. */
const timed = thinkMs(10_000);
const entry = { name: name.optional(), weight: z.number().positive().max(1e6).default(1) };

const MIX_ENTRY = z
  .discriminatedUnion("kind", [
    z.strictObject({
      ...{ kind: z.literal("invitation"), ...entry, preset, thinkMs: untimed },
      ...{ spectators: whole(0, 1000).default(0), chat: z.number().min(0).max(1).default(0) },
    }),
    z.strictObject({
      ...{ kind: z.literal("computer"), ...entry, preset, thinkMs: untimed },
      level: z.enum(BOT_LEVELS).default("medium"),
    }),
    z.strictObject({ kind: z.literal("quick-match"), ...entry, preset: duel, thinkMs: timed }),
    z.strictObject({ kind: z.literal("rated"), ...entry, preset: duel, thinkMs: timed }),
  ])
  .transform((each) => ({ ...each, name: each.name ?? `${each.kind} ${each.preset}` }));

const STAGE = z
  .strictObject({
    name: name.optional(),
    type: z.enum(["ramp", "hold", "spike", "soak"]),
    seconds: z.number().min(0.1).max(1e6),
    rooms: whole(0, MAX_ROOMS).optional(),
    restart: z.boolean().default(false),
  })
  .refine(({ type, rooms }) => rooms !== undefined || type === "hold" || type === "soak", {
    path: ["rooms"],
    error: "A ramp or a spike needs the number of rooms to reach.",
  });

const TOURNAMENT = z
  .strictObject({
    format: z.enum(FORMATS).default("arena"),
    entrants: whole(2, Math.max(...Object.values(MAX_ENTRANTS))),
    thinkMs: timed,
  })
  .refine(({ format, entrants }) => entrants <= MAX_ENTRANTS[format], {
    path: ["entrants"],
    error: "That is more than this format takes.",
  });

const limits = THRESHOLDS.map(({ key }) => [key, z.number().min(0).optional()] as const);

const FIELDS = z.strictObject({
  title: name.optional(),
  stages: z.array(STAGE).min(1).max(MAX_STAGES),
  mix: z.array(MIX_ENTRY).max(MAX_MIX_ENTRIES).default([]),
  crowd: z.strictObject({ spectators: whole(1, 100_000), preset, thinkMs: untimed }).optional(),
  tournament: TOURNAMENT.optional(),
  thresholds: (z.strictObject(Object.fromEntries(limits)) as z.ZodType<Thresholds>).default({}),
});

export type ThinkMs = number | [least: number, most: number];
export type Scenario = z.output<typeof FIELDS>;
export type MixEntry = Scenario["mix"][number];

/** Nothing that the file names may go untested. */
function checkWhole(scenario: Scenario, context: z.RefinementCtx): void {
  const fault = (path: (string | number)[], message: string): void =>
    context.addIssue({ code: "custom", path, message });
  const { mix, crowd, tournament } = scenario;
  const stages = resolveStages(scenario.stages);
  const rooms = peakRooms(stages);
  if (rooms > 0 && mix.length === 0) fault(["mix"], "The stages have rooms, so it needs an entry.");
  if (rooms === 0 && (mix.length > 0 || !(crowd ?? tournament))) {
    fault(["stages", 0, "rooms"], "No stage has any rooms.");
  }
  let rated = 0;
  for (const [at, count] of roomsByEntry(mix, mix.length > 0 ? rooms : 0).entries()) {
    if (count === 0) fault(["mix", at, "weight"], `It gives this entry none of ${rooms} rooms.`);
    if (mix[at]?.kind === "rated" && (rated += count) > MAX_RATED_ROOMS) {
      fault(["mix", at, "weight"], `It gives ${rated} rated rooms, above ${MAX_RATED_ROOMS}.`);
    }
  }
  for (const [field, named] of Object.entries({ mix, stages })) {
    const taken = new Set<string>(field === "mix" ? EXTRAS : ["ramp-up"]);
    for (const [at, { name }] of named.entries()) {
      if (taken.has(name)) fault([field, at, "name"], `"${name}" is taken. Give it another name.`);
      taken.add(name);
    }
  }
}

export function readScenario(path: string): Promise<Scenario> {
  const schema = FIELDS.superRefine(checkWhole, { when: ({ issues }) => issues.length === 0 });
  return readJsonFile(path, { maxBytes: MAX_FILE_BYTES, parse: parseJsonc, schema });
}

/** JSON with comments and trailing commas. `JSON.parse` would silently take the last of two equal fields. */
function parseJsonc(text: string): unknown {
  const document = parse(text, { mode: "jsonc", allowTrailingCommas: true });
  for (const { node, phase } of iterator(document)) {
    if (phase !== "enter" || !("members" in node)) continue;
    const seen = new Set<unknown>();
    for (const { name, loc } of node.members as MemberNode[]) {
      const field = evaluate(name) as string;
      if (seen.has(field)) throw new Error(`"${field}" is given twice, at line ${loc.start.line}.`);
      seen.add(field);
    }
  }
  return evaluate(document);
}
