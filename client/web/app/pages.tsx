/** Which page each address shows. A page's code is loaded when it is first shown. */
import type { FunctionComponent, VNode } from "preact";
import { Route, Router } from "preact-iso";
import { ErrorPage, Loading, UnknownAddress } from "../components/notices.tsx";
import { useImport } from "../components/use-import.ts";
import { t } from "../i18n/format.ts";

const Home = onDemand(async () => (await import("../pages/home/home.tsx")).Home);
const Room = onDemand(async () => (await import("../pages/room/room.tsx")).RoomPage);

export function Pages(): VNode {
  return (
    <Router>
      <Route path="/" component={Home} />
      <Route path="/r/*" component={Room} />
      <Route default component={UnknownAddress} />
    </Router>
  );
}

/** The page before is not kept meanwhile: a second click on it would open a second room. */
function onDemand(load: () => Promise<FunctionComponent>): FunctionComponent {
  return function Page() {
    const page = useImport(load);
    if (page.state === "ready") return <page.value />;
    return page.state === "failed" ? <LoadFailure /> : <Loading text={t("common.loading")} />;
  };
}

function LoadFailure(): VNode {
  return (
    <ErrorPage title={t("app.loadFailed")} text={t("app.loadFailedText")}>
      <button class="primary" onClick={() => location.reload()}>
        {t("common.reload")}
      </button>
    </ErrorPage>
  );
}
