/** Compiles the catalogues' ICU messages at build time, so that the page ships no parser. */
import compile from "icu-minify/compile";
import { normalizePath, type Plugin } from "vite";
import english from "./messages/en.ts";

type Messages = Record<string, string>;

const ENGLISH_PATH = normalizePath(`${import.meta.dirname}/messages/en.ts`);
/** A whole key in quotes, or the start of a template such as `step.${step}`. */
const KEY_OR_PREFIX = /["'`](\w+\.[\w.-]*)(["'`]|\$\{)/g;

/** With `split`, the English catalogue starts empty, and `splitMessages` fills it. */
export function compileMessages({ split = false } = {}): Plugin {
  return {
    name: "compile-messages",
    // By then the types are stripped, and a translation is a module with no imports.
    enforce: "post",
    transform: {
      filter: { id: /\/i18n\/messages\/[\w-]+\.ts$/ },
      async handler(code, id) {
        const messages = id !== ENGLISH_PATH ? await evaluate(code) : split ? {} : english;
        return { code: `export default ${compileAll(messages)};`, map: { mappings: "" } };
      },
    },
  };
}

/** Makes each module add the English messages that it names, so that they load with it. */
export function splitMessages(): Plugin {
  return {
    name: "split-messages",
    enforce: "post",
    transform: {
      filter: { id: { include: /\/client\/web\/.+\.tsx?$/, exclude: /\/i18n\/messages\// } },
      handler(code) {
        const messages = messagesNamedIn(code, english);
        if (Object.keys(messages).length === 0) return null;
        const addition = `import __english from ${JSON.stringify(ENGLISH_PATH)};
          Object.assign(__english, ${compileAll(messages)});`;
        return { code: `${code}\n${addition}`, map: null };
      },
    },
  };
}

export function messagesNamedIn(code: string, catalogue: Messages): Messages {
  const names = [...code.matchAll(KEY_OR_PREFIX)];
  const isNamed = (key: string): boolean =>
    names.some(([, name = "", end]) => (end === "${" ? key.startsWith(name) : key === name));
  return Object.fromEntries(Object.entries(catalogue).filter(([key]) => isNamed(key)));
}

async function evaluate(code: string): Promise<Messages> {
  const url = `data:text/javascript,${encodeURIComponent(code)}`;
  return ((await import(url)) as { default: Messages }).default;
}

function compileAll(messages: Messages): string {
  const compiled = Object.entries(messages).map(([key, message]) => {
    try {
      return [key, compile(message)] as const;
    } catch (cause) {
      throw new Error(`"${key}" is not a valid ICU message: ${String(cause)}`, { cause });
    }
  });
  return JSON.stringify(Object.fromEntries(compiled));
}
