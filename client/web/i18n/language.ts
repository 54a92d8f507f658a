/** The page's language and its catalogue. Each file in `messages/` is a language. */
import type { CompiledMessage } from "icu-minify/format";
import type { MessageKey } from "./message-types.ts";
import english from "./messages/en.ts";

/** What the build turns a catalogue into. */
type Catalogue = Record<MessageKey, CompiledMessage>;

const TRANSLATIONS = import.meta.glob<Partial<Catalogue>>(
  ["./messages/*.ts", "!./messages/en.ts"],
  {
    import: "default",
  },
);

export let language: { tag: string; messages: Partial<Catalogue> } = { tag: "en", messages: {} };

/** English fills a translation's gaps. In the bundle it grows as each module adds its messages. */
export function messageOf(key: MessageKey): CompiledMessage {
  return language.messages[key] ?? english[key];
}

/** Takes the first preferred language that has a catalogue. Call it before the first render. */
export async function loadLanguage(
  preferred: readonly string[],
  translations = TRANSLATIONS,
): Promise<void> {
  const fileOf = (tag: string): string => `./messages/${tag}.ts`;
  const tag = preferred
    .flatMap((full) => [full, full.replace(/-.*/, "")])
    .find((each) => each === "en" || fileOf(each) in translations);
  // English is better than no page, if the catalogue cannot be fetched.
  const translated = tag && (await translations[fileOf(tag)]?.().catch(() => undefined));
  language = translated ? { tag, messages: translated } : { tag: "en", messages: {} };
}
