/** Whether a person's text shows anything. */

/** The braille blank is in none of Unicode's classes of invisible characters. */
const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Control}\u2800]/u;

export function hasVisibleText(text: string): boolean {
  return VISIBLE.test(text);
}

/** Without control characters and broken ones, not all of which PostgreSQL's text can hold. */
export function asOneLine(text: string): string {
  return text.replace(/[\p{Control}\p{Surrogate}]/gu, " ");
}
