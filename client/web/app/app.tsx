/** The frame around every page. */
import "./app.css";
import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { LocationProvider, useLocation } from "preact-iso";
import { useRef } from "preact/hooks";
import { useImport } from "../components/use-import.ts";
import { t } from "../i18n/format.ts";
import { account, hasAccounts, signInPath, wasSignedOut } from "../state/account.ts";
import { announcement, ban } from "../state/notices.ts";
import { status } from "../state/session.ts";
import { tournamentKeys } from "../state/tournament-keys.ts";
import { Compass } from "../ui/compass.tsx";
import type { AccountMenu } from "./account-menu.tsx";
import { ConnectionBanner } from "./connection-banner.tsx";
import type * as Escort from "./escort.tsx";
import { NoticeArea } from "./notice-area.tsx";
import { Pages } from "./pages.tsx";
import type * as Releases from "./releases/releases.tsx";
import { Settings } from "./settings.tsx";
import type * as SiteNotices from "./site-notices.tsx";

const CHECK_FIRST_LOAD_EVERY_MS = 1500;

const loadMenu = async (): Promise<typeof AccountMenu> =>
  (await import("./account-menu.tsx")).AccountMenu;

const loadSiteNotices = (): Promise<typeof SiteNotices> => import("./site-notices.tsx");
const loadEscort = (): Promise<typeof Escort> => import("./escort.tsx");
const awaitsGames = computed(() => tournamentKeys.value.some((key) => key.isAwaited));

/** It starts the service worker's downloads, which must not compete with those of the first screen. */
async function loadReleases(): Promise<typeof Releases> {
  do await new Promise((resolve) => setTimeout(resolve, CHECK_FIRST_LOAD_EVERY_MS));
  while (status.value !== "online" || document.querySelector(".loading"));
  return import("./releases/releases.tsx");
}

export function App(): VNode {
  const releases = useImport(import.meta.env.PROD ? loadReleases : null);
  const escort = useImport(awaitsGames.value ? loadEscort : null);
  const notices = useImport((ban.value ?? announcement.value.text) ? loadSiteNotices : null);
  return (
    <LocationProvider>
      <div class="contours" />
      <header class="site-header">
        <a href="/" onClick={scrollUpIfHome}>
          <Compass />
          {t("app.name")}
        </a>
        <ConnectionBanner />
        <HeaderAccount />
        <Settings />
        <NoticeArea />
      </header>
      <main>
        {notices.state === "ready" && <notices.value.SiteNotices />}
        {releases.state === "ready" && <releases.value.Releases />}
        {wasSignedOut && <SignedOut />}
        {escort.state === "ready" && <escort.value.Escort />}
        <Pages />
      </main>
    </LocationProvider>
  );
}

function HeaderAccount(): VNode | null {
  const { path, url } = useLocation();
  const menu = useImport(account.value && loadMenu);
  if (account.value)
    return menu.state === "ready" ? <menu.value name={account.value.name} /> : null;
  return hasAccounts.value && !/^\/(sign-|recover)/.test(path) ? (
    <a class="button quiet account-entry" href={signInPath("sign-in", url)}>
      {t("signIn.title")}
    </a>
  ) : null;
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
