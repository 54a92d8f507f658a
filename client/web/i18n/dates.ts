/** Dates in the page's language and the device's time zone. */
import { language } from "./language.ts";

const STYLES = {
  month: { year: "numeric", month: "long" },
  day: { dateStyle: "medium" },
  minute: { dateStyle: "medium", timeStyle: "short" },
} as const;

export function formatDate(atMs: number, precision: keyof typeof STYLES): string {
  return new Date(atMs).toLocaleString(language.locale, STYLES[precision]);
}
