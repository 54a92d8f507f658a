/** The frame around every page. */
import "./app.css";
import type { VNode } from "preact";
import { LocationProvider, useLocation } from "preact-iso";
import { useRef } from "preact/hooks";
import { t } from "../i18n/format.ts";
import { account, wasSignedOut } from "../state/account.ts";
import { Compass } from "../ui/compass.tsx";
import { AccountMenu } from "./account-menu.tsx";
import { ConnectionBanner } from "./connection-banner.tsx";
import { NoticeArea } from "./notice-area.tsx";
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
        <AccountMenu />
        <Settings />
        <NoticeArea />
      </header>
      <main>
        {wasSignedOut && <SignedOut />}
        <Pages />
      </main>
    </LocationProvider>
  );
}

/** Shown until the player moves on. */
function SignedOut(): VNode | null {
  const firstPath = useRef<string | null>(location.pathname);
  if (useLocation().path !== firstPath.current || account.value) firstPath.current = null;
  return firstPath.current === null ? null : (
    <p class="signed-out" role="status">
      {t("account.signedOut")}
    </p>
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
