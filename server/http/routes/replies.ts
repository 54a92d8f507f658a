/** The shapes of the routes' replies, for the OpenAPI description. Each is checked against its type. */
import { z } from "zod";
import type { Account, Credential, FollowedPlayer } from "../../../shared/protocol/accounts.ts";
import type * as History from "../../../shared/protocol/history.ts";
import { BOT_LEVELS } from "../../../shared/protocol/view.ts";

const [text, count, flag] = [z.string(), z.int(), z.boolean()];
const time = z.int().meta({ description: "Milliseconds since 1970." });
const seat = z.literal([0, 1]);

/** For what the socket protocol sends too. */
export function protocolObject(what: string): z.ZodType {
  return z.looseObject({}).meta({ description: `${what}, as in docs/protocol.md.` });
}

export const DONE = z.object({});

export const REFUSAL = z
  .object({
    ok: z.literal(false),
    error: z.object({ code: text, message: text, details: z.looseObject({}).optional() }),
  })
  .meta({ id: "Refusal" });

export const account: z.ZodType<Account> = z.object({ name: text, bot: flag, createdAt: time });

export const credentials: z.ZodType<Credential[]> = z.array(
  z.object({ id: text, label: text, createdAt: time, usedAt: time, current: flag }),
);

export const followed: z.ZodType<FollowedPlayer[]> = z.array(
  z.object({ name: text, bot: flag, online: flag }),
);

const rating = z.object({
  rating: z.number(),
  deviation: z.number(),
  games: count,
  provisional: flag,
});
export const score = z.object({ games: count, wins: count, losses: count });

export const leaders: z.ZodType<History.LeaderboardEntry[]> = z.array(
  rating.extend({ name: text, bot: flag }),
);

export const ratingPoints: z.ZodType<History.RatingPoint[]> = z.array(
  z.object({ at: time, rating: z.number(), deviation: z.number() }),
);

export const ratingChange: z.ZodType<History.RatingChange | null> = z
  .object({ before: z.number(), after: z.number(), provisional: flag })
  .nullable();

export const PROFILE: z.ZodType<History.Profile> = z.object({
  ...{ name: text, bot: flag, createdAt: time, online: flag, followed: flag },
  ratings: z.object({ classic: rating, salvo: rating, "sea-battle": rating }),
  results: z.record(text, score.extend({ fired: count, hits: count })),
  bestHunt: z.object({ shots: count, room: text }).nullable(),
  opponents: z.array(score.extend({ name: text, bot: flag })),
  habits: z.object({ hiding: z.array(count), firstShots: z.array(count) }).nullable(),
});

const archivedSeat: z.ZodType<History.ArchivedSeat> = z.object({
  name: text.nullable(),
  account: z.enum(["person", "bot"]).nullable(),
  bot: z.enum(BOT_LEVELS).nullable(),
  ...{ fired: count, hits: count, rating: ratingChange },
});

export const HISTORY_PAGE = z.object({
  games: z.array(
    z.object({
      ...{ room: text, rules: protocolObject("The rules"), listed: flag, rated: flag },
      ...{ winner: seat.nullable(), reason: text, endedAt: time, seat },
      seats: z.tuple([archivedSeat, archivedSeat]),
    } satisfies Record<keyof History.ArchivedGame, z.ZodType>),
  ),
  next: text.nullable(),
});
