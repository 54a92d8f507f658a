/** The frame around every page. */
import "./app.css";
import type { VNode } from "preact";
import { LocationProvider } from "preact-iso";
import { t } from "../i18n/format.ts";
import { Compass } from "../ui/compass.tsx";
import { ConnectionBanner } from "./connection-banner.tsx";
import { Pages } from "./pages.tsx";
import { Settings } from "./settings.tsx";

export function App(): VNode {
  return (
    <LocationProvider>
      <div class="contours" />
      <header class="site-header">
        <a href="/" onClick={scrollUpIfHome}>
          <Compass />
          {t("app.name")}
        </a>
        <ConnectionBanner />
        <Settings />
      </header>
      <main>
        <Pages />
      </main>
    </LocationProvider>
  );
}

/** The router would add a history entry for the page that is already shown. */
function scrollUpIfHome(event: MouseEvent): void {
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (location.pathname !== "/" || opensElsewhere) return;
  event.preventDefault();
  event.stopPropagation();
  scrollTo(0, 0);
}
