import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readWordLists, TextFilter } from "../../../server/safeguards/text-filter.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const flagged = (filter, texts) => texts.filter((text) => filter.isObscene(text));

function listsFrom(content) {
  const blockedWords = join(temporaryFolder(), "words.txt");
  writeFileSync(blockedWords, content);
  return readWordLists({ blockedWords });
}

test("an obscene word is found through its usual disguises", () => {
  const texts = [
    "Fuck",
    "xXfuckXx",
    "sh1t",
    "F.U.C.K",
    "f u c k off",
    "ｆｕｃｋ",
    "fu\u200bck",
    "fúck",
    "cockpit shit",
  ];
  expect(flagged(new TextFilter(), texts)).toEqual(texts);
});

test("a number is no word, unless the operator blocks it", () => {
  const texts = ["Class 455", "load-455302577879", "455", "a55", "a 5 5", "Room 1234"];
  expect(flagged(new TextFilter(), texts)).toEqual(["a55", "a 5 5"]);
  const strict = new TextFilter({ blocked: ["1234"], allowed: [] });
  expect(flagged(strict, texts)).toEqual(["a55", "a 5 5", "Room 1234"]);
});

test("innocent names and words pass", () => {
  const texts =
    `Scunthorpe, cockpit, Cockpit Ace, Penistone, Emily Dickinson, Hitchcock, assassin, Essex,
    Annalise, Cummings, Fukuoka, shiitake, Class 7 b, J. R. R. T., Анна, 李明, Brave Otter`.split(
      /,\s+/,
    );
  expect(flagged(new TextFilter(), texts)).toEqual([]);
});

test("the operator adds and allows words, in any language", () => {
  const filter = new TextFilter({
    blocked: ["Arsch", "дурак", "傻瓜", "cockpit"],
    allowed: ["Marsch", "Hooker"],
  });
  const texts = ["ARSCHloch", "A r s c h", "Дурак 1", "дypaк", "大傻瓜", "cockpit"];
  expect(flagged(filter, [...texts, "Marschall", "Ann Hooker", "Bo"])).toEqual(texts);
});

test("a list of words is read as an editor saves it, or refused with the cause", () => {
  const { blocked } = listsFrom("\uFEFF# Ours\r\nArsch\r\n\r\n  two words # why\r\n");
  expect(blocked).toEqual(["Arsch", "two words"]);
  expect(() => listsFrom("one\ntwo, three")).toThrow(/one word or phrase a line.*line 2/);
  expect(() => listsFrom(Buffer.from("Tölpel", "latin1"))).toThrow(/--blocked-words.*UTF-8/);
  expect(() => listsFrom(Buffer.from("word", "utf16le"))).toThrow(/UTF-8/);
  expect(() => readWordLists({ allowedWords: "no such file" })).toThrow(/--allowed-words.*ENOENT/);
});
