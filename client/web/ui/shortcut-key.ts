/** Which shortcut a key press means, whatever the keyboard's layout. */

/**
 * The key in lower case, such as `r`, `+` or `escape`. A layout with Latin letters, such as Dvorak
 * or AZERTY, goes by the letter typed. Another script goes by the key's place on a QWERTY keyboard,
 * which is the Latin letter printed on it.
 */
export function shortcutKey({ key, code = "" }: { key: string; code?: string }): string {
  // Marks count, since Thai and Indic layouts have vowel signs on their letter keys.
  const isOtherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  // Chromium names no key that types two letters, as Arabic's B does, or that an input method takes.
  const isUnnamed = /^(Unidentified|Process|)$/.test(key);
  const letter = isOtherScript || isUnnamed ? /^Key([A-Z])$/.exec(code)?.[1] : undefined;
  return (letter ?? key).toLowerCase();
}
