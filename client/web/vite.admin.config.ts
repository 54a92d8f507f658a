/** Bundles the moderators' console into dist/admin, which the server gives to nobody else. */
import { defineConfig } from "vite";

export default defineConfig({
  root: `${import.meta.dirname}/admin`,
  base: "/admin/",
  publicDir: false,
  build: { emptyOutDir: true, assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
