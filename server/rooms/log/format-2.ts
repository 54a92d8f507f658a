/** What release 2 adds to a room's log. Once it is released, it is frozen like format 1. */
import { z } from "zod";
import { FORMAT_1_OPENING } from "./format-1.ts";

const seat = z.literal([0, 1]);

/** These may follow a header of format 1 too: release 1 takes an unknown letter for a newer format. */
export const FORMAT_2_FACTS = {
  a: z.tuple([z.literal("a"), seat.nullable(), z.enum(["abandoned", "aborted"])]),
  u: z.tuple([z.literal("u"), seat]),
  f: z.tuple([z.literal("f"), seat, z.literal([0, 1])]),
  v: z.tuple([z.literal("v")]),
  d: z.tuple([z.literal("d")]),
  o: z.tuple([z.literal("o"), seat, z.string(), z.string().nullable()]),
  b: z.tuple([z.literal("b"), seat, z.string()]),
  x: z.tuple([z.literal("x"), z.literal([0, 1])]),
  w: z.tuple([z.literal("w"), seat]),
};

export const FORMAT_2_OPENING = FORMAT_1_OPENING.extend({
  rules: FORMAT_1_OPENING.shape.rules.extend({
    turnSeconds: z.int().min(1).max(1_209_600).nullable(),
  }),
  waitForBoth: z.literal(true).optional(),
  rated: z.literal(true).optional(),
  challenge: z.string().optional(),
  noChat: z.literal(true).optional(),
  origin: z.enum(["invitation", "quick-match", "rematch", "tournament"]),
  tournament: z.string().optional(),
  sealed: z.literal(true).optional(),
});
