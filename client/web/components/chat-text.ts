/** A line of chat as it is read: a set phrase in the page's language, and anything else as it was typed. */
import { t } from "../i18n/format.ts";
import { phraseOf } from "../state/set-phrases.ts";

export function chatText(text: string): string {
  const phrase = phraseOf(text);
  return phrase ? t(`phrase.${phrase}`) : text;
}
