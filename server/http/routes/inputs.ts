/** The fields that several routes take. */
import { z } from "zod";
import { LIMITS } from "../../../shared/core/limits.ts";
import { list, text } from "../../limits/fields.ts";

/** Long enough that a name's own rule, with its clearer message, is the one that refuses. */
export const name = text(4 * LIMITS.nameCharacters);
export const password = text(LIMITS.maxPasswordCharacters);
export const id = z.string().regex(/^[\w-]{1,1400}$/);
export const secret = z.string().min(LIMITS.minSecretCharacters).max(LIMITS.maxSecretCharacters);

export const ID = z.object({ id });
export const NAME = z.object({ name });
export const ROOM = z.object({ room: z.string() });
export const PASSWORD = z.strictObject({ password });
export const SEATS = z.strictObject({
  seats: list(z.strictObject({ room: text(32), secret }), LIMITS.seatsPerRequest),
});

export function pageSize(max: number, usual: number): z.ZodType<number> {
  const error = `must be a whole number from 1 to ${max}`;
  return z
    .string()
    .refine((typed) => /^\d+$/.test(typed) && Number(typed) >= 1 && Number(typed) <= max, error)
    .meta({ description: `From 1 to ${max}. The default is ${usual}.` })
    .optional()
    .transform((typed) => Number(typed ?? usual));
}
