/** Adds the embed to dist/web. It shares no chunk with the app, so it cannot run any of the app's code. */
import type { UserConfig } from "vite";
import appConfig from "./vite.config.ts";

export function embedConfigOf(app: UserConfig): UserConfig {
  return {
    ...app,
    publicDir: false,
    build: {
      ...app.build,
      emptyOutDir: false,
      // Its libraries are among the app's.
      license: false,
      rolldownOptions: { input: `${import.meta.dirname}/embed.html` },
    },
  };
}

export default embedConfigOf(appConfig);
