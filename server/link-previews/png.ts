/** Turns a drawing into a PNG, in the work queue and at its asker's expense. */
import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { accept, type Result } from "../../shared/core/result.ts";
import { waitFor, type Steps } from "../limits/work-queue.ts";

const CACHE_BYTES = 4 * 2 ** 20;

/** By the drawing's digest, so that nobody gets a picture of what they could not have drawn. */
const pictures = new LRUCache<string, Buffer>({
  maxSize: CACHE_BYTES,
  sizeCalculation: (png) => png.length,
});

export function* renderPng(draw: () => string): Steps<Result<Buffer>> {
  const svg = draw();
  const key = hash("sha256", svg);
  const known = pictures.get(key);
  if (known) return accept(known);
  // A native module, which a node that is asked for no picture never loads.
  const { Resvg } = yield* waitFor(import("@resvg/resvg-js"));
  const image = new Resvg(svg, { font: { loadSystemFonts: false }, logLevel: "off" }).render();
  yield;
  const png = image.asPng();
  pictures.set(key, png);
  return accept(png);
}
