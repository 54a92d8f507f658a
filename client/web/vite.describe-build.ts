/** Names the build, in its page and in `build.json`, and gives each language's worker its list of files. */
import { hash } from "node:crypto";
import type { Plugin, Rolldown } from "vite";
import { manifestPath } from "./app/manifest-path.ts";
import type { Build } from "./components/service-worker/build.ts";
import { nameIn } from "./i18n/build/copy-for-languages.ts";

const BUILD_PLACEHOLDER = "__build";

/** It reads what `copyForLanguages` wrote, so it comes after that. */
export function describeBuild(tags: string[]): Plugin {
  return {
    name: "describe-build",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const assets = Object.keys(bundle)
          .filter((name) => name.startsWith("assets/"))
          .sort();
        const page = assetNamed(bundle, "index.html");
        // Each asset's name has a hash of its content.
        const id = hash("sha256", [textOf(page), ...assets].join()).slice(0, 16);
        page.source = textOf(page).replace(
          "</head>",
          `  <meta name="build" content="${id}" />\n  </head>`,
        );
        this.emitFile({ type: "asset", fileName: "build.json", source: JSON.stringify({ id }) });

        for (const tag of tags) {
          const files = [...assetsIn(tag, assets).map((name) => `/${name}`), manifestPath(tag)];
          const build: Build = { id, tag, files, scriptSuffix: nameIn(tag, ".js") };
          const worker = assetNamed(bundle, nameIn(tag, "sw.js"));
          worker.source = textOf(worker).replaceAll(BUILD_PLACEHOLDER, JSON.stringify(build));
        }
      },
    },
  };
}

/** A language's own copies, and the files that all languages share. */
function assetsIn(tag: string, assets: string[]): string[] {
  return assets
    .filter((name) => !/\.[\w-]+\.js$/.test(name))
    .map((name) => (assets.includes(nameIn(tag, name)) ? nameIn(tag, name) : name));
}

function assetNamed(bundle: Rolldown.OutputBundle, name: string): Rolldown.OutputAsset {
  const output = bundle[name];
  if (output?.type !== "asset") throw new Error(`The build has no ${name}.`);
  return output;
}

function textOf({ source }: Rolldown.OutputAsset): string {
  return Buffer.from(source).toString();
}
