/** The package's version. Its own name resolves from the source and from dist alike. */
import { createRequire } from "node:module";

const manifest = createRequire(import.meta.url)("battleship/package.json") as { version: string };

export const VERSION = manifest.version;
