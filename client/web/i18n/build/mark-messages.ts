/** Leaves a placeholder for each message in the module that names it, so that a text loads with its code. */
import { hash } from "node:crypto";
import type { Plugin } from "vite";
import { MESSAGES_FOLDER, type Catalogues, type Messages } from "./catalogues.ts";

/** As the minifier leaves it. A `__messageParts` is an array, so that `t` can tell it from a key. */
export const MESSAGE_PLACEHOLDER = /__message(Parts)?\(["'`]([\w.-]+)["'`]\)/g;
export const LANGUAGE_PLACEHOLDER = "__languageTag";

const ENGLISH_PATH = `${MESSAGES_FOLDER}/en.ts`;
const CALL_WITH_KEY = /\b(t|rich)\(\s*"(\w+\.[\w.-]+)"(?=\s*[,)])/g;
/** A whole key in quotes, or the start of a template such as `step.${step}`. */
const KEY_OR_PREFIX = /["'`](\w+\.[\w.-]*)(["'`]|\$\{)/g;

export function markMessages(catalogues: Catalogues): Plugin {
  const digest = hash("sha256", JSON.stringify(catalogues));
  return {
    name: "mark-messages",
    apply: "build",
    // By then the types and the comments are stripped.
    enforce: "post",
    transform: {
      filter: { id: /\/client\/web\/.+\.tsx?$/ },
      handler: (code, id) => ({
        code: id === ENGLISH_PATH ? "export default {};" : markCode(code, catalogues.en),
        map: null,
      }),
    },
    // A file is named before its placeholders are filled, and browsers keep it for good.
    augmentChunkHash: () => digest,
  };
}

/** A key in a call becomes its message. Any other is looked up, so its message joins the catalogue. */
function markCode(code: string, english: Messages): string {
  const lookedUp = keysNamedIn(code.replace(CALL_WITH_KEY, ""), english);
  const marked = code
    .replace(CALL_WITH_KEY, '$1(__messageParts("$2")')
    .replace(/^const BUILT_LANGUAGE = "en"/m, `const BUILT_LANGUAGE = ${LANGUAGE_PLACEHOLDER}`);
  if (lookedUp.length === 0) return marked;
  return `${marked}
    import __catalogue from ${JSON.stringify(ENGLISH_PATH)};
    Object.assign(__catalogue, {${lookedUp.map((key) => `"${key}": __message("${key}")`).join()}});`;
}

export function keysNamedIn(code: string, catalogue: Messages): string[] {
  const names = [...code.matchAll(KEY_OR_PREFIX)];
  return Object.keys(catalogue).filter((key) =>
    names.some(([, name = "", end]) => (end === "${" ? key.startsWith(name) : key === name)),
  );
}
