/** Adds the embed to dist/web. It shares no chunk with the app, so it cannot run any of the app's code. */
import { defineConfig } from "vite";
import app from "./vite.config.ts";

export default defineConfig({
  ...app,
  publicDir: false,
  build: {
    ...app.build,
    emptyOutDir: false,
    // Its libraries are among the app's.
    license: false,
    rolldownOptions: { input: `${import.meta.dirname}/embed.html` },
  },
});
