/** Runs one command at a time for a component, and keeps the reason why the last one failed. */
import { useSignal } from "@preact/signals";
import { BattleshipError } from "../../sdk/index.ts";
import { describeError } from "./refusals.ts";

export interface Action {
  busy: boolean;
  problem: string | null;
  /** Does nothing while an earlier task is under way, so a double click acts once. */
  run(task: () => Promise<unknown>): void;
}

export function useAction(): Action {
  const busy = useSignal(false);
  const problem = useSignal<string | null>(null);

  async function run(task: () => Promise<unknown>): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    problem.value = null;
    try {
      await task();
    } catch (error) {
      problem.value = describeError(error);
      if (!(error instanceof BattleshipError)) throw error;
    } finally {
      busy.value = false;
    }
  }

  return { busy: busy.value, problem: problem.value, run: (task) => void run(task) };
}
