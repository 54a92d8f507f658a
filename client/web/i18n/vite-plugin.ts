/** Compiles the catalogues' ICU messages at build time, so that the page ships no parser. */
import compile from "icu-minify/compile";
import type { Plugin } from "vite";

export function compileMessages(): Plugin {
  return {
    name: "compile-messages",
    // By then the types are stripped, and a catalogue is a module with no imports.
    enforce: "post",
    transform: {
      filter: { id: /\/i18n\/messages\/(en\/|(?!en\.ts))[\w-]+\.ts$/ },
      async handler(code) {
        const url = `data:text/javascript,${encodeURIComponent(code)}`;
        const source = (await import(url)) as { default: Record<string, string> };
        const compiled = Object.entries(source.default).map(([key, message]) => {
          try {
            return [key, compile(message)] as const;
          } catch (error) {
            return this.error(`"${key}" is not a valid ICU message: ${String(error)}`);
          }
        });
        return {
          code: `export default ${JSON.stringify(Object.fromEntries(compiled))};`,
          map: { mappings: "" },
        };
      },
    },
  };
}
