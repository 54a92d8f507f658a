/** Makes the app installable: a web app manifest for each language, and PNG copies of its icon. */
import { readFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";
import type { Plugin } from "vite";
import { manifestPath } from "./app/manifest-path.ts";
import type { Catalogues } from "./i18n/build/catalogues.ts";

const ICON_PATH = `${import.meta.dirname}/ui/styles/icon.svg`;
const APPLE_ICON = "apple-touch-icon.png";
/** Of the light theme's page and header. A manifest has no dark theme. */
const COLORS = { background_color: "#f4eedf", theme_color: "#fdfaf2" };
/** A launcher may cut away all but a circle of this share of an icon's width. */
const SAFE_ZONE = 0.8;

export function webManifests(catalogues: Catalogues): Plugin {
  return {
    name: "web-manifests",
    transformIndexHtml: () => [
      { tag: "link", attrs: { rel: "manifest", href: manifestPath("en") }, injectTo: "head" },
      { tag: "link", attrs: { rel: "apple-touch-icon", href: `/${APPLE_ICON}` }, injectTo: "head" },
    ],
    generateBundle() {
      const rounded = readFileSync(ICON_PATH, "utf8");
      const square = withFullBackground(rounded);
      const emitIcon = (svg: string, size: number, purpose: string): object => {
        const name = `icon-${purpose}-${size}.png`;
        const file = this.emitFile({ type: "asset", name, source: renderPng(svg, size) });
        const src = `/${this.getFileName(file)}`;
        return { src, sizes: `${size}x${size}`, type: "image/png", purpose };
      };
      const icons = [
        emitIcon(rounded, 192, "any"),
        emitIcon(rounded, 512, "any"),
        emitIcon(square, 512, "maskable"),
      ];
      this.emitFile({ type: "asset", fileName: APPLE_ICON, source: renderPng(square, 180) });

      for (const [tag, own] of Object.entries(catalogues)) {
        const messages = { ...catalogues.en, ...own };
        const source = JSON.stringify({
          // With one id, every language is the same installed app.
          ...{ id: "/", start_url: "/", scope: "/", display: "standalone", ...COLORS, icons },
          ...{ lang: tag, dir: messages["language.direction"] },
          ...{ name: messages["app.name"], description: messages["preview.description"] },
        });
        this.emitFile({ type: "asset", fileName: manifestPath(tag).slice(1), source });
      }
    },
  };
}

/** For systems that cut an icon to their own shape. */
function withFullBackground(svg: string): string {
  const background = /<rect [^>]*fill="(#\w+)"/.exec(svg)?.[1];
  if (!background) throw new Error(`${ICON_PATH} has no rectangle as its background.`);
  const margin = (1 - SAFE_ZONE) / 2;
  const place = `x="${margin}" y="${margin}" width="${SAFE_ZONE}" height="${SAFE_ZONE}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
    <rect width="1" height="1" fill="${background}"/>${svg.replace("<svg", `<svg ${place}`)}</svg>`;
}

function renderPng(svg: string, size: number): Uint8Array {
  const fitTo = { mode: "width", value: size } as const;
  return new Resvg(svg, { fitTo, font: { loadSystemFonts: false } }).render().asPng();
}
