/** Who plays an entrant's games: a program, or a person with one prompt for the whole tournament. */
import type { AccountApi, Client, Room, Tournament } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";
import { reportConnection } from "./indicators.ts";
import type { ProgramFlags } from "./program-game.ts";
import { programSeries } from "./program-session.ts";
import { Screen } from "./screen.ts";
import { runSession } from "./session.ts";
import { standingsLines } from "./tournament-report.ts";
import { printLines } from "./unattended.ts";

export interface TournamentPlayer {
  print(...lines: string[]): void;
  /** Settles at the end of the game, or when the player leaves. */
  play(room: Room): Promise<void>;
  /** The server has paused the entrant, who missed a game. */
  onPaused(): void;
  close(): void;
}

interface Entry {
  client: Client;
  api: AccountApi;
  tournament: Tournament;
  stopping: AbortController;
}

const LOBBY_HELP = 'Between games you can type "standings", "pause", "join" or "quit".';

export function programPlayer(
  { tournament, stopping }: Entry,
  flags: ProgramFlags,
): TournamentPlayer {
  const playGame = programSeries(flags);
  return {
    print: printLines,
    play: (room) => playGame(room, stopping.signal),
    // It is refused if the tournament has ended meanwhile, which the next view says.
    onPaused: () => void tournament.join().catch(() => undefined),
    close: () => undefined,
  };
}

export function personPlayer({ client, api, tournament, stopping }: Entry): TournamentPlayer {
  const quit = (): void => stopping.abort(null);
  const print = (...lines: string[]): void => screen.print(lines);
  const refused = (error: unknown): void => print(plainText((error as Error).message));
  /** A script's moves are kept for its next game. */
  const held: string[] = [];
  const screen: Screen = new Screen({
    onLine(text) {
      const word = text.trim().toLowerCase();
      if (word === "standings") print(...standingsLines(tournament.view));
      else if (word === "pause") tournament.leave().catch(refused);
      else if (word === "join") tournament.join().then(() => print("You are in."), refused);
      else if (word === "") return;
      else if (word === "quit" && held.length === 0) quit();
      else if (screen.isTyped) print(LOBBY_HELP);
      else held.push(text);
    },
    onEnd: () => held.length === 0 && quit(),
    onQuit: quit,
  });
  // A game's session reports the connection by itself.
  const reportInLobby = (): (() => void) =>
    reportConnection({ print, isScript: !screen.isTyped }, client, (error) =>
      stopping.abort(error),
    );
  let stopReporting = reportInLobby();
  print(LOBBY_HELP);

  return {
    print,
    async play(room) {
      stopReporting();
      const onLeave = (): Promise<string[]> => Promise.resolve([]);
      const session = { room, api, links: null, greeting: [], notes: [], onLeave };
      await runSession(
        client,
        session,
        () => Promise.resolve(session),
        (handlers) => {
          stopping.signal.addEventListener("abort", handlers.onQuit);
          room.onClose(() => stopping.signal.removeEventListener("abort", handlers.onQuit));
          // The session takes lines once it has been set up.
          queueMicrotask(() => {
            for (const line of held.splice(0)) handlers.onLine(line);
            if (!screen.isOpen) handlers.onEnd();
          });
          return screen.lend(handlers);
        },
      ).finally(() => (stopReporting = reportInLobby()));
      if (room.view.phase !== "ended" || !screen.isOpen) quit();
    },
    onPaused: () => print('You are paused. Type "join" to return.'),
    close() {
      stopReporting();
      screen.close();
    },
  };
}
