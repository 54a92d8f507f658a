/**
 * Writes each script that has text once for each language: `home-HASH.js` in English, and
 * `home-HASH.de.js` in German. A page then loads no message of another language, or of another screen.
 */
import { posix } from "node:path";
import type { Plugin, Rolldown } from "vite";
import { compileCatalogue, type Catalogues, type CompiledMessages } from "./catalogues.ts";
import { LANGUAGE_PLACEHOLDER, MESSAGE_PLACEHOLDER } from "./mark-messages.ts";

type Output = Rolldown.OutputChunk | Rolldown.OutputAsset;

const START_PATH = `${import.meta.dirname}/../../app/start.ts`;
const SCRIPT_NAME = /[\w-]+\.js\b/g;
const ENTRY_TAGS =
  /\s*<(?:script type="module"|link rel="modulepreload").*?"(\S+\.js)">(?:<\/script>)?/g;
/** The server words link previews with these. */
const SERVER_KEYS = /^(preview|player|preset|formatName|language|app)\./;

export function copyForLanguages(catalogues: Catalogues): Plugin {
  let startScript: string;
  return {
    name: "copy-for-languages",
    apply: "build",
    enforce: "post",
    buildStart() {
      startScript = this.emitFile({ type: "chunk", id: START_PATH, name: "start" });
    },
    generateBundle: {
      // After Vite has written the HTML, and each chunk's list of files to preload.
      order: "post",
      handler(_, bundle) {
        const outputs = Object.values(bundle);
        const scripts = scriptsWithText(outputs.filter(({ fileName }) => fileName.endsWith(".js")));
        const forServer: Record<string, CompiledMessages> = {};
        for (const [tag, own] of Object.entries(catalogues)) {
          const messages = compileCatalogue(tag, { ...catalogues.en, ...own });
          for (const { output, code } of scripts.values()) {
            const source = fillPlaceholders(code, tag, messages).replace(SCRIPT_NAME, (name) =>
              scripts.has(name) ? nameIn(tag, name) : name,
            );
            if (tag === "en") setText(output, source);
            else this.emitFile({ type: "asset", fileName: nameIn(tag, output.fileName), source });
          }
          forServer[tag] = Object.fromEntries(
            Object.entries(messages).filter(([key]) => SERVER_KEYS.test(key)),
          );
        }
        const source = JSON.stringify(forServer);
        this.emitFile({ type: "asset", fileName: "link-previews.json", source });
        for (const page of outputs.filter(({ fileName }) => fileName.endsWith(".html"))) {
          setText(page, withStartScript(textOf(page), this.getFileName(startScript), scripts));
        }
      },
    },
  };
}

/** The name of a language's copy of a script. */
export function nameIn(tag: string, fileName: string): string {
  return tag === "en" ? fileName : fileName.replace(/\.js$/, `.${tag}.js`);
}

/** Those with a placeholder, and those that lead to one, by their names without the folder. */
function scriptsWithText(outputs: Output[]): Map<string, { output: Output; code: string }> {
  const all = outputs.map((output) => ({ output, code: textOf(output) }));
  const found = new Map<string, (typeof all)[number]>();
  const hasText = (code: string): boolean =>
    code.search(MESSAGE_PLACEHOLDER) >= 0 ||
    code.includes(LANGUAGE_PLACEHOLDER) ||
    (code.match(SCRIPT_NAME) ?? []).some((name) => found.has(name));
  for (let known = -1; known < found.size;) {
    known = found.size;
    for (const script of all.filter(({ code }) => hasText(code))) {
      found.set(posix.basename(script.output.fileName), script);
    }
  }
  return found;
}

function fillPlaceholders(code: string, tag: string, messages: CompiledMessages): string {
  return code
    .replaceAll(LANGUAGE_PLACEHOLDER, JSON.stringify(tag))
    .replace(MESSAGE_PLACEHOLDER, (_, asParts: string | undefined, key: string) => {
      const message = messages[key];
      if (message === undefined) throw new Error(`There is no message "${key}".`);
      return JSON.stringify(asParts && typeof message === "string" ? [message] : message);
    });
}

/** Hands the page's own scripts to the start script, which chooses their language. */
function withStartScript(html: string, start: string, copied: Map<string, unknown>): string {
  const files = [...html.matchAll(ENTRY_TAGS)].map(([, path = ""]) =>
    copied.has(posix.basename(path)) ? path.replace(/\.js$/, "*.js") : path,
  );
  const script = `<script type="module" src="/${start}" data-app="${files.join(" ")}"></script>`;
  return html.replace(ENTRY_TAGS, "").replace("</head>", `  ${script}\n  </head>`);
}

function textOf(output: Output): string {
  return output.type === "chunk" ? output.code : Buffer.from(output.source).toString();
}

function setText(output: Output, text: string): void {
  if (output.type === "chunk") output.code = text;
  else output.source = text;
}
