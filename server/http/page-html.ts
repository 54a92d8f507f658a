/** The app's HTML in the language that a request asks for, for chat apps and others that run no script. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import escapeHtml from "escape-html";
import type { Request, Response } from "express";
import { readTranslations, type Translate } from "../link-previews/messages.ts";

const TITLE_AND_DESCRIPTION = /<meta name="description".*<\/title>/s;

export interface Head {
  title: string;
  description: string;
  /** HTML. */
  tags: string[];
}

export type SendPage = (
  request: Request,
  response: Response,
  headOf?: (t: Translate) => Head,
) => Promise<void>;

export function pageSender(webRoot: string): SendPage {
  let translations: Map<string, Translate> | undefined;

  return async (request, response, headOf = plainHead) => {
    translations ??= await readTranslations(join(webRoot, "link-previews.json"));
    const tag = request.acceptsLanguages("en", ...translations.keys()) || "en";
    const t = translations.get(tag);
    if (!t) throw new Error("The web app was built without English.");
    const { title, description, tags } = headOf(t);
    const head = [
      `<meta name="description" content="${escapeHtml(description)}" />`,
      `<title>${escapeHtml(title)}</title>`,
      ...tags,
    ];
    // Read each time, since a new build may replace it under a running server.
    const html = (await readFile(join(webRoot, "index.html"), "utf8"))
      .replace('<html lang="en"', `<html lang="${tag}" dir="${t("language.direction")}"`)
      .replace(/(?<=<noscript>).*(?=<\/noscript>)/, () => escapeHtml(t("preview.needsScript")))
      .replace(TITLE_AND_DESCRIPTION, () => head.join("\n    "));
    const caching = tags.length > 0 ? "private, no-cache" : "no-cache";
    response.vary("Accept-Language").set("Cache-Control", caching).type("html").send(html);
  };
}

function plainHead(t: Translate): Head {
  return { title: t("app.name"), description: t("preview.description"), tags: [] };
}
