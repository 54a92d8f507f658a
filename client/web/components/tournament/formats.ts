/** A tournament's format and length in words. */
import type { Format } from "../../../../shared/protocol/tournament.ts";
import { t } from "../../i18n/format.ts";

const LONGEST_IN_MINUTES = 119;

export function formatName(format: Format): string {
  return t(`formatName.${format}`);
}

export function explainFormat(format: Format): string {
  return t(`formatIdea.${format}`);
}

/** An estimate needs no more than half hours. */
export function formatEstimate(minutes: number): string {
  return minutes > LONGEST_IN_MINUTES
    ? t("estimate.hours", { hours: Math.round(minutes / 30) / 2 })
    : t("estimate.minutes", { minutes });
}
