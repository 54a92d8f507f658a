/** Starts the web app. */
import "../ui/styles/tokens.css";
import "../ui/styles/base.css";
import "../ui/styles/controls.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { t } from "../i18n/format.ts";
import { language } from "../i18n/language.ts";
import { followAccountInOtherTabs, seatsToAdopt } from "../state/account.ts";
import { followOtherTabs, preferences } from "../state/preferences.ts";
import { takeSecretFromAddress } from "../state/tab.ts";
import { rereadKeys } from "../state/tournament-keys.ts";
import { App } from "./app.tsx";
import { guardAgainstDoubleTaps } from "./double-tap-guard.ts";
import { manifestPath } from "./manifest-path.ts";
import recoverScript from "./releases/recover-script.ts?worker&url";
import { guardAgainstTranslation } from "./translation-guard.ts";

followAccountInOtherTabs();
takeSecretFromAddress();
addEventListener("popstate", takeSecretFromAddress);
followOtherTabs();
// Another tab may have entered a tournament, and been closed.
document.addEventListener("visibilitychange", rereadKeys);
guardAgainstDoubleTaps();
if (seatsToAdopt().length > 0) {
  // The next page load tries again.
  import("../state/adopt-seats.ts").then((module) => module.resumeAdoption()).catch(() => null);
}
effect(() => {
  document.documentElement.dataset.theme = preferences.value.theme;
});

if (import.meta.env.DEV) await import("./development-language.ts");
document.documentElement.lang = language.tag;
document.documentElement.setAttribute("dir", t("language.direction"));
document.title = t("app.name");

guardAgainstTranslation();
render(<App />, document.body);

if (import.meta.env.PROD) {
  document.querySelector("[rel=manifest]")?.setAttribute("href", manifestPath(language.tag));
  // Not an import, whose failure the browser would remember, and Vite would report here again.
  addEventListener("vite:preloadError", () => {
    document.head.appendChild(document.createElement("script")).src = recoverScript;
  });
}
