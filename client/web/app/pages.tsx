/** Which page each address shows. A page's code is loaded when it is first shown. */
import type { FunctionComponent, VNode } from "preact";
import { Route, Router } from "preact-iso";
import { UnknownAddress, PendingCode } from "../components/notices.tsx";
import { useImport } from "../components/use-import.ts";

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
    return page.state === "ready" ? <page.value /> : <PendingCode state={page.state} />;
  };
}
