/** Which page each address shows. Every page but the room is loaded when it is first shown. */
import type { VNode } from "preact";
import { Route, Router, useLocation } from "preact-iso";
import { UnknownAddress } from "../components/notices.tsx";
import { onDemand } from "../components/on-demand.tsx";
import { useImport } from "../components/use-import.ts";
import { RoomScreen } from "../pages/room/open-room.tsx";
import { RoomPage } from "../pages/room/room.tsx";
import { connectAsAccount } from "../state/session.ts";

const Home = onDemand(async () => (await import("../pages/home/home.tsx")).Home);
const Screen = onDemand(async () => (await import("../pages/screen/screen.tsx")).ScreenPage);
const Profile = onDemand(async () => (await import("../pages/profile/profile.tsx")).ProfilePage);
const Leaderboard = onDemand(
  async () => (await import("../pages/leaderboard/leaderboard.tsx")).Leaderboard,
);
const Watch = onDemand(async () => (await import("../pages/watch/watch-page.tsx")).WatchPage);
const Rules = onDemand(async () => (await import("../pages/rules/rules.tsx")).RulesPage);
const Local = onDemand(async () => (await import("../pages/local/local.tsx")).LocalPage);
const SignIn = onDemand(async () => (await import("../pages/account/pages.ts")).SignInPage);
const SignUp = onDemand(async () => (await import("../pages/account/pages.ts")).SignUpPage);
const Recover = onDemand(async () => (await import("../pages/account/pages.ts")).RecoverPage);
const Account = onDemand(async () => (await import("../pages/account/pages.ts")).AccountPage);
const Privacy = onDemand(async () => (await import("../pages/account/pages.ts")).PrivacyPage);
const Tournaments = onDemand(
  async () => (await import("../pages/tournaments/tournaments.tsx")).TournamentsPage,
);
const Tournament = onDemand(
  async () => (await import("../pages/tournament/tournament.tsx")).TournamentPage,
);

const loadRefusals = (): Promise<unknown> => import("../components/page-refusals.ts");

export function Pages(): VNode {
  useImport(/^\/(r\/|$)/.test(useLocation().path) ? null : loadRefusals);
  // A room chooses its own connection, since it may be open under a guest's secret.
  if (!useLocation().path.startsWith("/r/")) connectAsAccount();
  return (
    <Router>
      <Route path="/" component={Home} />
      <Route path="/r/*" component={RoomPage} />
      <Route path="/t/:code/screen" component={Screen} />
      <Route path="/rules" component={Rules} />
      <Route path="/local/:game?" component={Local} RoomScreen={RoomScreen} />
      <Route path="/watch" component={Watch} />
      <Route path="/u/:name" component={Profile} />
      <Route path="/leaderboard" component={Leaderboard} />
      <Route path="/tournaments" component={Tournaments} />
      <Route path="/t/:code" component={Tournament} />
      <Route path="/sign-in" component={SignIn} />
      <Route path="/sign-up" component={SignUp} />
      <Route path="/recover" component={Recover} />
      <Route path="/account" component={Account} />
      <Route path="/privacy" component={Privacy} />
      <Route default component={UnknownAddress} />
    </Router>
  );
}
