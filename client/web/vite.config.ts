/** Bundles the web app into dist/web. */
import type { Plugin, UserConfig } from "vite";
import { readCatalogues, wholeCatalogues, type Catalogues } from "./i18n/build/catalogues.ts";
import { copyForLanguages } from "./i18n/build/copy-for-languages.ts";
import { markMessages } from "./i18n/build/mark-messages.ts";
import { describeBuild } from "./vite.describe-build.ts";
import { webManifests } from "./vite.manifests.ts";

/** Small chunks compress badly, so what several screens share joins the entry, with its imports. */
const ENTRY_CHUNK = {
  name: "index",
  test: /\/web\/(index\.html|i18n\/|board\/board\.tsx|components\/(name-field|use-action)|state\/preview)|\/shared\/game\/(fleet|packing)\.ts/,
};

/** What the home page shares with the other pages that start a game. */
const STARTING_CHUNK = {
  name: "starting",
  test: /\/web\/(components\/(room-form|start-refusals)|pages\/home\/(reachability|game-choices)|ui\/empty)\./,
};

/** These are large and have no text, so all languages share one copy. */
const FILE_LIBRARIES_CHUNK = {
  name: "file-libraries",
  test: /\/node_modules\/(encoding-japanese|papaparse|@exodus|@humanwhocodes)\//,
};

/** socket.io-client always imports WebTransport and binary payloads. The protocol uses neither. */
const STUBS = {
  "engine.io-client/build/esm/transports/webtransport.js": "export let WT;",
  "engine.io-parser/build/esm/contrib/base64-arraybuffer.js": "export let decode;",
  "socket.io-parser/build/esm/binary.js": "export let deconstructPacket, reconstructPacket;",
  "socket.io-parser/build/esm/is-binary.js":
    "export const isBinary = () => false, hasBinary = isBinary;",
  // Whatever the SDK's index exports would join the entry chunk. Import other parts by their own paths.
  "client/sdk/index.ts": `export { connect } from "./client.ts";
    export { BattleshipError } from "./errors.ts";
    export { newSecret } from "./secret.ts";`,
  // The page words each refusal from its own catalogue.
  "shared/core/default-messages.ts": "export const DEFAULT_MESSAGES = {};",
  "shared/game/describe-fault.ts": "export const describeFault = () => '';",
};

const stubUnusedModules: Plugin = {
  name: "stub-unused-modules",
  load: (id) => Object.entries(STUBS).find(([path]) => id.endsWith(path))?.[1],
};

/** These keep their addresses from build to build. A service worker serves only pages below its own. */
const UNHASHED_SCRIPTS: Record<string, string> = {
  "service-worker": "sw.js",
  "recover-script": "recover.js",
};

/** The embed, which names its own input, is neither installed nor kept offline. */
function exceptInEmbed(plugin: Plugin): Plugin {
  return {
    ...plugin,
    apply: ({ build }, { command }) => command === "build" && !build?.rolldownOptions?.input,
  };
}

export function configFor(catalogues: Catalogues): UserConfig {
  const names = Object.entries(catalogues).map(([tag, own]) => [tag, own["language.name"]]);
  return {
    root: import.meta.dirname,
    define: {
      "import.meta.env.LANGUAGE_TAGS": Object.keys(catalogues),
      "import.meta.env.LANGUAGE_NAMES": names,
    },
    plugins: [
      wholeCatalogues(),
      markMessages(catalogues),
      copyForLanguages(catalogues),
      stubUnusedModules,
      ...[webManifests(catalogues), describeBuild(Object.keys(catalogues))].map(exceptInEmbed),
    ],
    worker: {
      plugins: () => [markMessages(catalogues)],
      rolldownOptions: {
        output: {
          entryFileNames: ({ name }) => UNHASHED_SCRIPTS[name] ?? "assets/[name]-[hash].js",
        },
      },
    },
    build: {
      outDir: "../../dist/web",
      emptyOutDir: true,
      // The content security policy allows no data: address.
      assetsInlineLimit: 0,
      license: { fileName: "licenses.md" },
      // A browser without module preloading only fetches a chunk's imports later.
      modulePreload: { polyfill: false },
      rolldownOptions: {
        output: { codeSplitting: { groups: [ENTRY_CHUNK, STARTING_CHUNK, FILE_LIBRARIES_CHUNK] } },
      },
    },
  };
}

export default configFor(await readCatalogues());
