/** Tells whether a name or a title is obscene: in English by a library, and by the operator's words. */
import { readFileSync } from "node:fs";
import { LRUCache } from "lru-cache";
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from "obscenity";
import unhomoglyph from "unhomoglyph";
import { FLAGS } from "../ops/flags.ts";
import type { Settings } from "../ops/settings.ts";
import { StartError } from "../ops/start-error.ts";

/** Names and words that the library takes for obscene. */
const INNOCENT = `cockpit dickinson dickson moby-dick penistone shiitake shiite cumin cumming
  fukushima fukuoka fukuda semenov semenya annal analia analie analis pussycat vandyke fagan fagin
  anusha rapeseed retardant pissarro harshit dikshit shital`.split(/\s+/);

/** Three or more single characters with gaps between them, as in "f u c k". */
const SPELLED_OUT =
  /(?<![\p{L}\p{N}])[\p{L}\p{N}](?:[^\p{L}\p{N}]+[\p{L}\p{N}](?![\p{L}\p{N}])){2,}/gu;
/** The library reads digits as letters, which would make "Class 455" obscene. */
const NUMBER = /(?<=^|[\s\-_.,:#])\d+(?=$|[\s\-_.,:])/g;
const MAX_WORDS = 10_000;

export interface WordLists {
  blocked: string[];
  allowed: string[];
}

let english: RegExpMatcher | undefined;

export class TextFilter {
  readonly #blocked: string[];
  readonly #allowed: string[];
  readonly #verdicts = new LRUCache<string, boolean>({ max: 20_000 });

  constructor({ blocked, allowed }: WordLists = { blocked: [], allowed: [] }) {
    const overruled = new Set(blocked.map(fold));
    this.#blocked = [...overruled].map(skeletonOf);
    this.#allowed = [...allowed.map(fold), ...INNOCENT.filter((word) => !overruled.has(word))];
  }

  isObscene(text: string): boolean {
    const verdict = this.#verdicts.get(text) ?? this.#judge(text);
    this.#verdicts.set(text, verdict);
    return verdict;
  }

  #judge(text: string): boolean {
    english ??= new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
    const rest = this.#allowed.reduce((left, word) => left.replaceAll(word, " "), fold(text));
    const joined = rest.replace(SPELLED_OUT, (letters) => letters.replace(/[^\p{L}\p{N}]/gu, ""));
    const skeleton = skeletonOf(joined);
    const words = joined.replace(NUMBER, " ");
    return english.hasMatch(words) || this.#blocked.some((word) => skeleton.includes(word));
  }
}

export function readWordLists({
  blockedWords,
  allowedWords,
}: Pick<Settings, "blockedWords" | "allowedWords">): WordLists {
  return {
    blocked: readWords(blockedWords, FLAGS.blockedWords.flag),
    allowed: readWords(allowedWords, FLAGS.allowedWords.flag),
  };
}

/** A word or a phrase on each line. `#` starts a comment. */
function readWords(path: string | undefined, flag: string): string[] {
  if (path === undefined) return [];
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new StartError(`${flag} must be a text file in UTF-8: ${(error as Error).message}`);
  }
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(/#.*/, "").trim());
  const odd = lines.findIndex((line) => /[,;\p{Control}]/u.test(line));
  if (odd >= 0) {
    throw new StartError(`${flag} takes one word or phrase a line, in UTF-8. See line ${odd + 1}.`);
  }
  const words = lines.filter((line) => fold(line) !== "");
  if (words.length > MAX_WORDS) throw new StartError(`${flag} takes at most ${MAX_WORDS} words.`);
  return words;
}

/** Without case, accents, or characters that show nothing. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/\s+/g, " ")
    .normalize("NFC");
}

/** The same for look-alike letters of other scripts. */
function skeletonOf(folded: string): string {
  return folded.replace(/\P{ASCII}/gu, (letter) => unhomoglyph(letter).toLowerCase());
}
