/** Reads what other keyboards type for ASCII's letters, digits and signs. */

/** Full-width forms, as from a Chinese keyboard, and Arabic-Indic digits and commas become ASCII. */
export function toAsciiForms(text: string): string {
  return text
    .replace(/[！-～]/g, (fullWidth) => fullWidth.normalize("NFKC"))
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[،、]/g, ",");
}
