/** Formats messages, numbers and lists in the page's language. */
import format, {
  type CompiledMessage,
  type FormatOptions,
  type FormatValues,
} from "icu-minify/format";
import { isolateText } from "../../../shared/core/bidi.ts";
import { language } from "./language.ts";
import type { MessageKey, Tags, Values } from "./message-types.ts";

/** The values may be left out only where there are none. */
export type Arguments<Given> = keyof Given extends never ? [] : [values: Given];

const HOUR_SECONDS = 3600;

const formatters: FormatOptions["formatters"] = {
  getDateTimeFormat: cached(Intl.DateTimeFormat),
  getNumberFormat: cached(Intl.NumberFormat),
  getPluralRules: cached(Intl.PluralRules),
};
const getListFormat = cached(Intl.ListFormat);

/** A message as plain text. One with tags needs `rich`. */
export function t<Key extends MessageKey>(
  key: Key,
  ...[values]: [Tags<Key>] extends [never] ? Arguments<Values<Key>> : [useRichInstead: never]
): string {
  return formatMessage(key, values) as string;
}

/** Untyped: the base of `t` and `rich`. The build replaces a key in their calls with its message. */
export function formatMessage(
  key: MessageKey | Exclude<CompiledMessage, string>,
  values: unknown,
): unknown {
  const message = typeof key === "string" ? language.messages[key] : key;
  return format(message, language.locale, values as FormatValues, { formatters });
}

export function isMessageKey(key: string): key is MessageKey {
  return Object.hasOwn(language.messages, key);
}

/** Whether `values` has every argument that is at the top level of a message. */
export function canFormat(key: MessageKey, values: object): boolean {
  const message = language.messages[key];
  // A compiled argument is an array that starts with its name.
  return (
    typeof message === "string" ||
    message.every((part) => !Array.isArray(part) || part[0] in values)
  );
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return formatters.getNumberFormat(language.locale, options).format(value);
}

/** In whole per cent, of a share from 0 to 1. A dash stands for null. */
export function formatShare(share: number | null): string {
  return share === null ? "–" : formatNumber(share, { style: "percent" });
}

/** Such as `1:05`, and above an hour `5h 12m` or `2d 5h`, rounded up. */
export function formatClock(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  if (minutes >= 24 * 60) {
    const hours = Math.ceil(minutes / 60);
    return t("clock.days", { days: Math.floor(hours / 24), hours: hours % 24 });
  }
  if (seconds > HOUR_SECONDS) {
    return t("clock.hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
  }
  const rest = formatNumber(seconds % 60, { minimumIntegerDigits: 2 });
  return `${formatNumber(Math.floor(seconds / 60))}:${rest}`;
}

/** How soon a clock with this much left has to be drawn again. */
export function nextTickMs(leftMs: number): number {
  const stepMs = leftMs > HOUR_SECONDS * 1000 ? 60_000 : 1000;
  return leftMs % stepMs || stepMs;
}

/** A `conjunction` reads "A and B", and a `unit` "A, B". */
export function formatList(items: readonly string[], type: "conjunction" | "unit"): string {
  // Intl's own type `unit` puts nothing between items in Chinese, and only a space in Russian.
  const style = type === "unit" ? "narrow" : "long";
  return getListFormat(language.locale, { style }).format(items);
}

/** Joins whole sentences, and leaves out those that are empty or false. */
export function joinSentences(...sentences: (string | false | null | undefined)[]): string {
  return sentences.filter(Boolean).join(t("language.sentenceSeparator"));
}

/** Keeps a player's text from reordering the sentence around it, whichever way either runs. */
export function isolate(text: string): string {
  return isolateText(text, t("language.direction") === "rtl");
}

export { withoutBidiControls } from "../../../shared/core/bidi.ts";

/** An `Intl` formatter is slow to construct and quick to use. */
function cached<Args extends unknown[], Formatter>(
  Constructor: new (...args: Args) => Formatter,
): (...args: Args) => Formatter {
  const made = new Map<string, Formatter>();
  return (...args) => {
    const key = JSON.stringify(args);
    const formatter = made.get(key) ?? new Constructor(...args);
    made.set(key, formatter);
    return formatter;
  };
}
