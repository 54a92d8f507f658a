/** Reads the files in `messages/`, and compiles their ICU messages, so that the page ships no parser. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import compile from "icu-minify/compile";
import type { CompiledMessage } from "icu-minify/format";
import { normalizePath, runnerImport, type Plugin } from "vite";

export type Messages = Record<string, string>;
export type CompiledMessages = Record<string, CompiledMessage>;
/** By language tag. */
export type Catalogues = Record<string, Messages> & { en: Messages };

export const MESSAGES_FOLDER = normalizePath(join(import.meta.dirname, "../messages"));

export async function readCatalogues(): Promise<Catalogues> {
  const files = readdirSync(MESSAGES_FOLDER).filter((file) => file.endsWith(".ts"));
  const entries = files.map(async (file) => [
    file.replace(/\.ts$/, ""),
    await readCatalogue(join(MESSAGES_FOLDER, file)),
  ]);
  return Object.fromEntries(await Promise.all(entries)) as Catalogues;
}

async function readCatalogue(path: string): Promise<Messages> {
  return (await runnerImport<{ default: Messages }>(path)).module.default;
}

export function compileCatalogue(name: string, messages: Messages): CompiledMessages {
  const compiled = Object.entries(messages).map(([key, message]) => {
    try {
      return [key, compile(message)] as const;
    } catch (cause) {
      throw new Error(`"${key}" in ${name} is not a valid ICU message: ${String(cause)}`, {
        cause,
      });
    }
  });
  return Object.fromEntries(compiled);
}

/** For the development server and for tests: importing a catalogue gives it whole, compiled. */
export function wholeCatalogues(): Plugin {
  return {
    name: "whole-catalogues",
    apply: "serve",
    async load(id) {
      if (!id.startsWith(`${MESSAGES_FOLDER}/`)) return null;
      return `export default ${JSON.stringify(compileCatalogue(id, await readCatalogue(id)))};`;
    },
  };
}
