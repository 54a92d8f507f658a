/** A program plays one seat of one room. It has a process of its own for that game. */
import { knowledgeOf } from "../../../shared/bots/knowledge.ts";
import { isMyTurn, mustPlace } from "../../../shared/summary/due.ts";
import { BattleshipError, type Room, type View } from "../../sdk/index.ts";
import { PROGRAM_LIMITS } from "../programs/limits.ts";
import { askToFire, askToPlace } from "../programs/moves.ts";
import { Forfeit, Program } from "../programs/program.ts";
import { claim } from "./absence.ts";

export interface ProgramFlags {
  program: string;
  moveSeconds?: number;
}

/**
 * Settles when the game has ended or `signal` has aborted. A program that is at fault resigns, and
 * the result is then the cause; otherwise null.
 */
export async function playGameByProgram(
  room: Room,
  { program: command, moveSeconds = PROGRAM_LIMITS.moveSeconds }: ProgramFlags,
  signal: AbortSignal,
): Promise<string | null> {
  if (room.view.phase === "ended" || signal.aborted) return null;
  const program = new Program(command, moveSeconds);
  let onAbort = (): void => undefined;
  const aborted = new Promise<void>((resolve) => (onAbort = resolve));
  signal.addEventListener("abort", onAbort);
  const over = Promise.race([aborted, room.until(({ phase }) => phase === "ended")]);
  try {
    await Promise.race([over, makeMoves(room, program)]);
    return null;
  } catch (error) {
    if (!(error instanceof Forfeit)) throw error;
    program.stop();
    await Promise.race([over, room.resign().catch(ignoreIfOvertaken)]);
    await over;
    return error.message;
  } finally {
    program.stop();
    signal.removeEventListener("abort", onAbort);
  }
}

async function makeMoves(room: Room, program: Program): Promise<void> {
  while (room.view.phase !== "ended") {
    const { view } = room;
    await makeMove(room, program, view).catch(ignoreIfOvertaken);
    await room.until((next) => next !== view);
  }
}

async function makeMove(room: Room, program: Program, view: View): Promise<void> {
  const { you, shotsDue, rules } = view;
  if (mustPlace(view)) {
    const placement = await askToPlace(program, rules);
    if (mustPlace(room.view)) await room.place(placement);
  } else if (you !== null && isMyTurn(view)) {
    const position = { ...knowledgeOf(view, you), shotsDue };
    const cells = await askToFire(program, position);
    // The room's clock may have fired meanwhile, and the answer is then to an old question.
    const isCurrent = knowledgeOf(room.view, you).shots.length === position.shots.length;
    if (isCurrent && isMyTurn(room.view)) await room.fire(cells);
  } else {
    // Waits for the turn, and ends a game whose opponent has left.
    await claim({ room, isScript: true });
  }
}

/** The clock, the opponent or another connection of this player has acted first. */
function ignoreIfOvertaken(error: unknown): void {
  const codes: BattleshipError["code"][] = ["not-your-turn", "wrong-phase"];
  if (!(error instanceof BattleshipError && codes.includes(error.code))) throw error;
}
