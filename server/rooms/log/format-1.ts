/**
 * Format 1 of a room's log, as release 1 reads it. It is frozen: it imports no limit and no list of
 * the live code, so that widening one of those cannot put into it what release 1 would misread.
 */
import { z } from "zod";

const seat = z.literal([0, 1]);
const count = z.int().min(0);
const length = z.int().min(1).max(5);
const text = z.string();
const [turn, shotsDue, row, col] = [seat.nullable(), count, count, count];
const [player, name, bot] = [
  text,
  text.nullable(),
  z.enum(["easy", "medium", "expert"]).nullable(),
];
const [salt, winner, room] = [text, seat.nullable(), text.nullable()];
const auto = z.literal(1).optional();
const ships = z.array(z.tuple([row, col, z.enum(["N", "E", "S", "W"]), length])).min(1);
const reason = z.enum(["sunk", "resigned", "timeout", "aborted"]);
const shot = z.compile(z.tuple([z.enum(["m", "h", "s"]), seat, row, col, turn, shotsDue, auto]), {
  strict: true,
});

/** Each fact's tuple, by the letter with which it starts. */
export const FORMAT_1_FACTS = {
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

export const FORMAT_1_OPENING = z.strictObject({
  rules: z.strictObject({
    mode: z.enum(["hunt", "duel"]),
    size: z.int().min(5).max(100),
    fleet: z.union([z.literal("any"), z.array(length).min(1)]),
    touching: z.boolean(),
    turnRule: z.enum(["single", "streak", "salvo"]),
    turnSeconds: z.int().min(1).max(3600).nullable(),
  }),
  origin: z.enum(["invitation", "quick-match", "rematch"]),
  listed: z.boolean(),
  watchable: z.boolean(),
  previous: room,
  disposable: z.boolean(),
});
