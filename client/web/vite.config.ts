/** Bundles the web app into dist/web. */
import { defineConfig } from "vite";
import { compileMessages } from "./i18n/vite-plugin.ts";

export default defineConfig({
  root: import.meta.dirname,
  plugins: [compileMessages()],
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
  },
});
