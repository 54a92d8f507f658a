/** The catalogue and the source agree: every message is used, and no text bypasses it. */
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { expect, test } from "vitest";
import english from "../../../client/web/i18n/messages/en.ts";
import { keysNamedIn } from "../../../client/web/i18n/build/mark-messages.ts";

const WEB = new URL("../../../client/web/", import.meta.url);
const TEXT_ATTRIBUTES =
  /^(aria-(label|valuetext|description)|alt|caption|hint|label|legend|placeholder|text|title)$/;
const SENTENCE = /(^|[.:] )[A-Z][a-z']+ [a-z]{2}/;

const sources = readdirSync(WEB, { recursive: true, encoding: "utf8" })
  .filter((path) => /\.tsx?$/.test(path) && !/messages.[\w-]+\.ts$/.test(path))
  // The moderators' console is in English.
  .filter((path) => !/^admin\b/.test(path))
  .map((path) => parse(path, readFileSync(new URL(path, WEB), "utf8")));
const serverSources = ["link-previews/wording.ts", "http/page-html.ts"].map((path) =>
  parse(path, readFileSync(new URL(`../../server/${path}`, WEB), "utf8")),
);

function parse(path: string, text: string) {
  return ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
}

function nodesOf(node: ts.Node): ts.Node[] {
  const nodes = [node];
  node.forEachChild((child) => void nodes.push(...nodesOf(child)));
  return nodes;
}

/** A key is used by a string that equals it, or by a template such as `ship.${name}` that fits. */
function unusedKeys(keys: string[], files: ts.SourceFile[]) {
  const nodes = files.flatMap(nodesOf);
  const strings = new Set(nodes.filter(ts.isStringLiteral).map(({ text }) => text));
  const templates = nodes
    .filter(ts.isTemplateExpression)
    .filter(({ head }) => /^[\w.]+\.$/.test(head.text))
    .map(({ head, templateSpans }) => [head, ...templateSpans.map((span) => span.literal)])
    .map(
      (parts) =>
        new RegExp(`^${parts.map(({ text }) => text.replace(/\W/g, "\\$&")).join("[\\w-]+")}$`),
    );
  return keys.filter((key) => !strings.has(key) && !templates.some((each) => each.test(key)));
}

/** Whether a string ends up as an element's content, or as an attribute that people read. */
function isShown(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isJsxText(node)) return true;
  if (ts.isJsxAttribute(parent)) return TEXT_ATTRIBUTES.test(parent.name.getText());
  if (ts.isJsxExpression(parent)) return !ts.isJsxAttribute(parent.parent) || isShown(parent);
  if (ts.isConditionalExpression(parent)) return node !== parent.condition && isShown(parent);
  if (ts.isBinaryExpression(parent))
    return ["&&", "||", "??", "+"].includes(parent.operatorToken.getText()) && isShown(parent);
  const passesThrough = [ts.isParenthesizedExpression, ts.isTemplateExpression, ts.isTemplateSpan];
  return passesThrough.some((is) => is(parent)) && isShown(parent);
}

/** An error's own message is for developers: players get `describeError`. */
function isInError(node: ts.Node) {
  return Boolean(
    ts.findAncestor(
      node,
      (each) => ts.isNewExpression(each) && each.expression.getText().endsWith("Error"),
    ),
  );
}

function englishIn(file: ts.SourceFile) {
  return nodesOf(file)
    .filter(
      (node) => ts.isJsxText(node) || ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node),
    )
    .filter((node) => (isShown(node) ? /\p{L}/u : SENTENCE).test(node.text) && !isInError(node))
    .map((node) => `${file.fileName}: ${node.text.trim()}`);
}

test("every message is used", () => {
  expect(unusedKeys(Object.keys(english), [...sources, ...serverSources])).toEqual([]);
  const sample = parse("a.ts", 't("a.used"); t(`b.${kind}`);');
  expect(unusedKeys(["a.used", "a.unused", "b.any"], [sample])).toEqual(["a.unused"]);
});

test("the build gives each module the messages that it names, and loses none", () => {
  const catalogue = { "a.used": "A", "a.usedLess": "B", "b.one.two": "C", "bb.one": "D" };
  expect(keysNamedIn('t("a.used"); t(`b.${kind}.two`);', catalogue)).toEqual([
    "a.used",
    "b.one.two",
  ]);
  // A key that is named only by a type or a comment does not reach the bundle.
  const compilerOptions = { target: "esnext", jsx: "preserve", removeComments: true };
  const code = [...sources, ...serverSources].map(
    ({ text, fileName }) => ts.transpileModule(text, { fileName, compilerOptions }).outputText,
  );
  expect(keysNamedIn(code.join("\n"), english)).toEqual(Object.keys(english));
});

test("no English is written outside the catalogue", () => {
  expect([...sources, ...serverSources].flatMap(englishIn)).toEqual([]);
  const jsx = '<p class="row" title="One">Two {kind === "x" ? "Three" : `${n} four`}{t("a.b")}</p>';
  expect(englishIn(parse("a.tsx", `say("It is lost."); ${jsx}`))).toEqual(
    ["It is lost.", "One", "Two", "Three", "four"].map((text) => `a.tsx: ${text}`),
  );
});

test("no error's own message is read", () => {
  const reads = sources
    .flatMap(nodesOf)
    .filter((node) => ts.isPropertyAccessExpression(node) && node.name.text === "message");
  expect(reads.map((node) => `${node.getSourceFile().fileName}: ${node.getText()}`)).toEqual([]);
});
