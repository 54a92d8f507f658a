/** The messages of link previews in each language. The web app's build takes them from its catalogues. */
import { readFile } from "node:fs/promises";
import format, { type CompiledMessage, type FormatOptions } from "icu-minify/format";

/** Formats the message of a key in one language. */
export type Translate = (key: string, values?: Record<string, string | number | boolean>) => string;

const formatters: FormatOptions["formatters"] = {
  getDateTimeFormat: (...args) => new Intl.DateTimeFormat(...args),
  getNumberFormat: (...args) => new Intl.NumberFormat(...args),
  getPluralRules: (...args) => new Intl.PluralRules(...args),
};

/** By language tag. */
export async function readTranslations(path: string): Promise<Map<string, Translate>> {
  const catalogues = JSON.parse(await readFile(path, "utf8")) as Record<
    string,
    Record<string, CompiledMessage>
  >;
  return new Map(
    Object.entries(catalogues).map(([tag, messages]) => [
      tag,
      (key, values) =>
        format(messages[key] ?? key, `${tag}-u-nu-latn`, values, { formatters }) as string,
    ]),
  );
}
