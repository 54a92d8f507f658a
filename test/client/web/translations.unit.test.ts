/** Each translation has English's keys, and takes the values that the code passes for each. */
import { readdirSync } from "node:fs";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { tsImport } from "tsx/esm/api";
import { describe, expect, test } from "vitest";

const FOLDER = new URL("../../../client/web/i18n/messages/", import.meta.url);
/** No count in a game reaches the millions, for which French and Spanish have a form. */
const COUNTS = Array.from({ length: 1001 }, (_, count) => count);

// Not through Vite, which would compile the messages.
const read = async (tag) =>
  (await tsImport(new URL(`${tag}.ts`, FOLDER).href, import.meta.url)).default;
const english = await read("en");
const tags = readdirSync(FOLDER).map((file) => file.replace(/\.ts$/, ""));

function partsOf(parts) {
  return parts.flatMap((part) => [
    part,
    ...partsOf(part.children ?? []),
    ...Object.values(part.options ?? {}).flatMap(({ value }) => partsOf(value)),
  ]);
}

/** Such as `{name}`, `{count, number}`, `{you, select: true}` and `<em>`. A plural is a number. */
function placeholdersOf(message) {
  const placeholders = partsOf(parse(message)).flatMap(({ type, value, options }) => {
    if (type === TYPE.argument) return `{${value}}`;
    if (type === TYPE.tag) return `<${value}>`;
    if (type === TYPE.select) return Object.keys(options).map((o) => `{${value}, select: ${o}}`);
    return type === TYPE.literal || type === TYPE.pound ? [] : `{${value}, number}`;
  });
  return new Set(placeholders);
}

/** A plural may have `other` alone, for a sentence that no count changes. */
function missingPluralForms(message, tag) {
  const rules = new Intl.PluralRules(tag);
  return partsOf(parse(message))
    .filter(({ pluralType }) => pluralType === "cardinal")
    .filter(({ options }) => Object.keys(options).some((form) => /^(?!=|other)/.test(form)))
    .flatMap(({ value, options }) => {
      const forms = COUNTS.filter((n) => !(`=${n}` in options)).map((n) => rules.select(n));
      const unknown = Object.keys(options).filter(
        (form) => !form.startsWith("=") && !rules.resolvedOptions().pluralCategories.includes(form),
      );
      return [
        ...[...new Set(forms)].filter((f) => !(f in options)).map((f) => `{${value}} lacks ${f}`),
        ...unknown.map((form) => `{${value}} cannot be ${form}`),
      ];
    });
}

function faultsOf(translation, tag, original = english) {
  const keys = new Set([...Object.keys(original), ...Object.keys(translation)]);
  return [...keys].flatMap((key) => {
    if (!(key in translation)) return `${key}: missing`;
    if (!(key in original)) return `${key}: unused`;
    const [wanted, given] = [original[key], translation[key]].map(placeholdersOf);
    return [
      ...[...wanted].filter((each) => !given.has(each)).map((each) => `lacks ${each}`),
      ...[...given].filter((each) => !wanted.has(each)).map((each) => `has ${each}`),
      ...missingPluralForms(translation[key], tag),
    ].map((fault) => `${key}: ${fault}`);
  });
}

describe.each(tags)("%s", (tag) => {
  test("has every key and no other, with the same placeholders and all its plural forms", async () => {
    expect(faultsOf(await read(tag), tag)).toEqual([]);
  });
});

test("each kind of fault is found", () => {
  const original = {
    gone: "Gone",
    name: "<em>{name}</em>",
    turn: "{you, select, true {Yours} other {Theirs}}",
    shots: "{count, plural, one {# shot} other {# shots}}",
  };
  const translation = {
    name: "{имя}",
    turn: "{you, select, да {Ваш} other {Их}}",
    shots: "{count, plural, one {# выстрел} two {# выстрела} other {# выстрелов}}",
    extra: "Лишнее",
  };
  expect(faultsOf(translation, "ru", original)).toEqual([
    "gone: missing",
    ...["name: lacks <em>", "name: lacks {name}", "name: has {имя}"],
    ...["turn: lacks {you, select: true}", "turn: has {you, select: да}"],
    ...["shots: {count} lacks many", "shots: {count} lacks few", "shots: {count} cannot be two"],
    "extra: unused",
  ]);
});
