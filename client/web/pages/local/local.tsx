/** The pages of the games that run on this device: setting one up, starting it, and playing it. */
// The screens load with the page, so that a game goes on if the network does not. The fairness
// check is never shown, but the hash that it shares with the rules would become a chunk of its own.
import "../../features/placing/placing.tsx";
import "../../features/playing/playing.tsx";
import "../../features/playing/resign-dialog.tsx";
import "../../features/result/fairness.tsx";
import "../../features/result/result.tsx";
import "../../components/start-refusals.ts";
import type { VNode } from "preact";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import type { CreateOptions } from "../../../sdk/index.ts";
import { ErrorPage, Loading } from "../../components/notices.tsx";
import { describeError } from "../../components/refusals.ts";
import { t } from "../../i18n/format.ts";
import { NEW_GAME } from "../../state/local-games.ts";
import { startAgainstComputer } from "../../state/local/start.ts";
import { LocalGame, type RoomScreenSlot } from "./game.tsx";
import { Setup } from "./setup.tsx";

export function LocalPage({ game, RoomScreen }: RoomScreenSlot & { game?: string }): VNode {
  if (!game) return <Setup />;
  if (game === NEW_GAME) return <NewComputerGame />;
  return <LocalGame key={game} code={game} RoomScreen={RoomScreen} />;
}

/** The home page leaves its options in the history entry, which the game then replaces. */
function NewComputerGame(): VNode {
  const { route } = useLocation();
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(() => {
    const options = history.state as CreateOptions | null;
    try {
      route(options?.opponent ? startAgainstComputer(options) : "/", true);
    } catch (error) {
      setProblem(describeError(error));
    }
  }, []);
  return problem === null ? <Loading /> : <ErrorPage title={t("local.noGame")} text={problem} />;
}
