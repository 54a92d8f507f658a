/** The page's language and its messages. A build has one copy of the page for each language. */
import type { CompiledMessage } from "icu-minify/format";
import type { MessageKey } from "./message-types.ts";
import english from "./messages/en.ts";

/** What the build turns a catalogue into. */
export type Catalogue = Record<MessageKey, CompiledMessage>;

/** The build writes each copy's own tag here. */
const BUILT_LANGUAGE = "en";

export let language = languageOf(BUILT_LANGUAGE, english);

/** For the development server and for tests, which have whole catalogues. */
export function setLanguage(tag: string, messages: Partial<Catalogue>): void {
  language = languageOf(tag, { ...english, ...messages });
}

/** In a build `messages` starts empty, and each module adds those that it looks up by key. */
function languageOf(
  tag: string,
  messages: Catalogue,
): { tag: string; locale: string; messages: Catalogue } {
  // Engines disagree on Arabic's digits, and cell names and codes have Latin ones.
  return { tag, locale: `${tag}-u-nu-latn`, messages };
}
