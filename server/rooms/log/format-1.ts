/** The shapes of what an entry holds. A log that strays from them is damaged, and is not served. */
import { z } from "zod";
import { MODES, TURN_RULES } from "../../../shared/game/rules.ts";
import { DIRECTIONS } from "../../../shared/game/ship.ts";
import { LIMITS } from "../../../shared/core/limits.ts";
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";

const seat = z.literal([0, 1]);
const count = z.int().min(0);
const length = z.int().min(1).max(LIMITS.maxShipLength);
const text = z.string();
const [turn, shotsDue, row, col] = [seat.nullable(), count, count, count];
const [player, name, bot] = [text, text.nullable(), z.enum(BOT_LEVELS).nullable()];
const [salt, winner, room] = [text, seat.nullable(), text.nullable()];
const auto = z.literal(1).optional();
const ships = z.array(z.tuple([row, col, z.enum(DIRECTIONS), length])).min(1);
const reason = z.enum(["sunk", "resigned", "timeout", "aborted"]);
const shot = z.compile(z.tuple([z.enum(["m", "h", "s"]), seat, row, col, turn, shotsDue, auto]), {
  strict: true,
});

/** By the letter with which each starts. */
export const STORED_FACTS = {
  j: z.tuple([z.literal("j"), seat, player, name, bot]),
  p: z.tuple([z.literal("p"), seat, salt, ships]),
  t: z.tuple([z.literal("t"), turn, shotsDue]),
  m: shot,
  h: shot,
  s: shot,
  e: z.tuple([z.literal("e"), winner, reason]),
  c: z.tuple([z.literal("c"), seat, text]),
  k: z.tuple([z.literal("k"), seat]),
  r: z.tuple([z.literal("r"), seat, room]),
};

export type StoredFact = z.output<(typeof STORED_FACTS)[keyof typeof STORED_FACTS]>;

export const STORED_OPENING = z.object({
  rules: z.object({
    mode: z.enum(MODES),
    size: z.int().min(LIMITS.minSize).max(LIMITS.maxSize),
    fleet: z.union([z.literal("any"), z.array(length).min(1)]),
    touching: z.boolean(),
    turnRule: z.enum(TURN_RULES),
    turnSeconds: z.int().min(1).max(LIMITS.maxTurnSeconds).nullable(),
  }),
  origin: z.enum(["invitation", "quick-match", "rematch"]),
  listed: z.boolean(),
  watchable: z.boolean(),
  previous: room,
  disposable: z.boolean(),
});
