/** A program stays online as a bot account, and plays whoever challenges it. */
import { once, setMaxListeners } from "node:events";
import { isSlow } from "../../../shared/game/rules.ts";
import { accountApi, BattleshipError, type View } from "../../sdk/index.ts";
import { Failure } from "../failure.ts";
import { plainText } from "../plain-text.ts";
import { PROGRAM_LIMITS } from "../programs/limits.ts";
import { loginCommand } from "./address.ts";
import type { ProgramFlags } from "./program-game.ts";
import { programSeries } from "./program-session.ts";
import { openSignIn } from "./sign-in.ts";
import { printLines, untilStopped } from "./unattended.ts";
import { withClient } from "./with-client.ts";
import { accountName } from "./wording.ts";

/** A notice is not sent again, so the list is also read this often. */
const POLL_MS = 15_000;

export async function acceptChallenges(
  origin: string,
  flags: ProgramFlags & { identity: string },
): Promise<void> {
  const { token } = await openSignIn(flags.identity, origin);
  const api = accountApi(origin, { token });
  const needsBot = new Failure(
    `Only a bot account accepts challenges. To make one: ${loginCommand(origin, flags.identity)} --sign-up --bot`,
  );
  if (token === undefined) throw needsBot;

  await withClient(
    { origin, token },
    () => api.me(),
    async (client, account) => {
      if (!account.bot) throw needsBot;
      await untilStopped(client, { isScript: false }, async (stopping) => {
        const { signal } = stopping;
        setMaxListeners(0, signal);
        const playGame = programSeries(flags);
        const playing = new Set<string>();

        async function answer({ room: code, rules }: View): Promise<void> {
          if (isSlow(rules)) {
            await api.declineChallenge(code);
            printLines(plainText(`${code}: Declined, since it is a slow game.`));
            return;
          }
          const room = await client.join(code, { signal });
          await playGame(room, signal);
          void room.leave();
          // A challenge may be waiting for this game's place.
          look();
        }

        async function answerAll(): Promise<void> {
          for (const view of await api.openGames()) {
            const { room, phase, you, host, challenge, rules } = view;
            // A challenge that was accepted before a restart is resumed.
            const isOpen = you === null || (challenge && you !== host && !isSlow(rules));
            if (!isOpen || phase === "ended" || playing.has(room)) continue;
            if (signal.aborted || playing.size >= PROGRAM_LIMITS.gamesAtOnce) return;
            playing.add(room);
            void answer(view)
              .catch(report)
              .finally(() => playing.delete(room));
          }
        }

        /** A refusal, as of a challenge that was cancelled meanwhile, does not stop the bot. */
        function report(error: unknown): void {
          if (signal.aborted) return;
          if (error instanceof BattleshipError)
            process.stderr.write(`${plainText(error.message)}\n`);
          else stopping.abort(error);
        }

        function look(): void {
          if (!signal.aborted && client.status !== "offline") answerAll().catch(report);
        }

        client.onNotice(({ kind }) => kind === "challenge" && look());
        client.onStatus((status) => status === "online" && look());
        const timer = setInterval(look, POLL_MS);
        printLines(
          `${accountName(account.name, "bot")} is waiting for challenges. Ctrl-C stops it.`,
        );
        look();
        await once(signal, "abort");
        clearInterval(timer);
      });
    },
  );
}
