/** A made-up language: English with every letter accented, and about a third longer. */
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { printAST } from "@formatjs/icu-messageformat-parser/printer.js";

/** Greek, so that what `Intl` writes has no ASCII letter either. It has English's plural forms. */
export const PSEUDO_TAG = "el";

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "àƀçðéƒĝĥîĵķļɱñöþɋŕšţûṽŵẋýžÀƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ";

function disguise(parts) {
  for (const part of parts) {
    if (part.type === TYPE.literal) {
      part.value = part.value
        .replace(/[aeiou]/g, "$&$&")
        .replace(/[a-z]/gi, (letter) => ACCENTED[PLAIN.indexOf(letter)]);
    }
    disguise(part.children ?? []);
    for (const option of Object.values(part.options ?? {})) disguise(option.value);
  }
  return parts;
}

export function pseudoCatalogue(english) {
  const entries = Object.entries(english).map(([key, message]) => [
    key,
    key.startsWith("language.") ? message : printAST(disguise(parse(message))),
  ]);
  return Object.fromEntries(entries);
}
