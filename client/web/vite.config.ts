/** Bundles the web app into dist/web. */
import { defineConfig, type Plugin } from "vite";
import { compileMessages, splitMessages } from "./i18n/vite-plugin.ts";

/** Small chunks compress badly, so what several screens share joins the entry, with its imports. */
const ENTRY_CHUNK = {
  name: "index",
  test: /\/web\/(index\.html|i18n\/|board\/board\.tsx|components\/(name-field|use-action)|state\/preview)|\/shared\/game\/(fleet|packing)\.ts/,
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

export default defineConfig({
  root: import.meta.dirname,
  plugins: [compileMessages({ split: true }), splitMessages(), stubUnusedModules],
  worker: {
    plugins: () => [compileMessages({ split: true }), splitMessages()],
    rolldownOptions: {
      output: {
        // A service worker keeps its address from build to build, and serves only pages below it.
        entryFileNames: ({ name }) =>
          name === "service-worker" ? "sw.js" : "assets/[name]-[hash].js",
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
    rolldownOptions: { output: { codeSplitting: { groups: [ENTRY_CHUNK] } } },
  },
});
