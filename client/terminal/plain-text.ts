/** Removes control characters from other people's text before it is printed. */

const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line, in which escape sequences and changes of writing direction show as U+FFFD. */
export function plainText(text: string): string {
  return text.replace(CONTROLS, "\uFFFD");
}
