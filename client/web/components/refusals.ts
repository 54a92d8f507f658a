/** Words a refusal from its code and details. The server's own `message` is never shown. */
import { LIMITS } from "../../../shared/core/limits.ts";
import type { RefusalDetails } from "../../../shared/core/result.ts";
import { BattleshipError } from "../../sdk/index.ts";
import { nameCell } from "../board/cell-name.ts";
import { formatDate } from "../i18n/dates.ts";
import { canFormat, formatMessage, isMessageKey, isolate, t } from "../i18n/format.ts";
import { formatLengths } from "../i18n/rules.ts";

/** The keys that may word a refusal, the most specific first. */
type KeysOf = (code: string, cause: string) => string[];

const sources: KeysOf[] = [(code, cause) => [`refusal.${code}.${cause}`, `refusal.${code}`]];

/** For refusals whose messages are loaded on demand. These are tried first. */
export function addRefusalKeys(keysOf: KeysOf): void {
  sources.unshift(keysOf);
}

export function describeError(error: unknown): string {
  return error instanceof BattleshipError ? describeRefusal(error) : t("refusal.unknown");
}

/**
 * Takes the most specific message that the details can fill: the cause's, the code's with its
 * details, the code's alone, or a general one. An earlier server gives fewer details, and a later
 * one may give a code or a cause that has no message here.
 */
export function describeRefusal({
  code,
  details = {},
}: {
  code: string;
  details?: RefusalDetails | undefined;
}): string {
  const values = valuesOf(details);
  const keys = sources.flatMap((keysOf) => keysOf(code, details.cause ?? "detailed"));
  for (const key of keys.filter(isMessageKey)) {
    if (canFormat(key, values)) return formatMessage(key, values) as string;
  }
  return t("refusal.unknown");
}

function valuesOf(details: RefusalDetails): object {
  const { cell, size, ship, touching, limit, lengths, givenLengths, reason, until, retryAfterMs } =
    details;
  const values = {
    cell: cell && size !== undefined ? nameCell(cell, size) : undefined,
    ship: ship === undefined ? undefined : ship + 1,
    lengths: lengths && formatLengths(lengths),
    givenLengths: givenLengths && formatLengths(givenLengths),
    reason: reason && isolate(reason),
    until: until === null ? "never" : until && formatDate(until, "minute"),
    minutes: retryAfterMs && Math.ceil(retryAfterMs / 60_000),
    size,
    touching,
    limit,
  };
  return {
    ...LIMITS,
    ...Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)),
  };
}
