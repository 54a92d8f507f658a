/** The one script that a built page names. It loads the app's copy in the player's language. */
import { preferredLanguages, rankLanguages } from "./choose-language.ts";

/** The English files of the app's entry, in which `*` marks the place of another language's tag. */
const files = document.querySelector<HTMLElement>("[data-app]")?.dataset.app?.split(" ") ?? [];

/** Offline, only the language of the last visit can be loaded, and any is better than no page. */
function load([tag, ...others]: string[]): void {
  if (!tag) return;
  for (const file of files) {
    const script = document.createElement("script");
    script.type = "module";
    script.src = file.replace("*", tag === "en" ? "" : `.${tag}`);
    if (file === files[0]) script.onerror = () => load(others);
    document.head.append(script);
  }
}

load(rankLanguages(preferredLanguages(), import.meta.env.LANGUAGE_TAGS as string[]));
