/** A running program: one line in, one line out, within the limits. */
import { plainText } from "../plain-text.ts";
import { PROGRAM_LIMITS } from "./limits.ts";
import { startProcessTree, type ProcessTree } from "./process-tree.ts";

/** The program's fault. The message names the cause, and is safe to print. */
export class Forfeit extends Error {}

const LONGEST_QUOTE = 80;
/** How long the last output of a program that has exited is waited for. */
const DRAIN_MS = 500;
/** By the shell's exit status. */
const START_FAULTS: Partial<Record<number, string>> = {
  126: "its file cannot be executed",
  127: "the command was not found",
};

export class Program {
  readonly #tree: ProcessTree;
  readonly #moveSeconds: number;
  #waiting: { resolve(line: string): void; reject(fault: Forfeit): void } | null = null;
  #fault: Forfeit | null = null;
  #hasAnswered = false;
  #used = { outputBytes: 0, errorBytes: 0, errorLines: 0 };
  #output = "";
  #errorLine = "";

  constructor(command: string, moveSeconds: number) {
    this.#moveSeconds = moveSeconds;
    this.#tree = startProcessTree(command);
    const { child } = this.#tree;
    child.on("error", ({ message }) => this.#fail(`It could not start: ${plainText(message)}.`));
    child.on("exit", (status, signal) => {
      this.#tree.kill();
      const fail = (): void => this.#fail(this.#describeExit(status, signal));
      child.on("close", fail);
      setTimeout(fail, DRAIN_MS).unref();
    });
    // A program that no longer reads has exited or will be too slow, which says more.
    child.stdin.on("error", () => undefined);
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.#readOutput(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#readErrors(text));
  }

  /** Gives the answer's line, or throws a `Forfeit`. One request at a time. */
  async ask(request: object): Promise<string> {
    if (this.#fault) throw this.#fault;
    const seconds = this.#moveSeconds + (this.#hasAnswered ? 0 : PROGRAM_LIMITS.startSeconds);
    const slow = `It was too slow: no answer came in ${seconds} s. Each answer must end with a newline, and be flushed.`;
    let verdict: NodeJS.Immediate | undefined;
    // If it was we who were held up, as by Ctrl-Z, the answer is read before the immediate runs.
    const timer = setTimeout(
      () => (verdict = setImmediate(() => this.#fail(slow))),
      seconds * 1000,
    );
    this.#used = { outputBytes: 0, errorBytes: 0, errorLines: 0 };
    try {
      return await new Promise<string>((resolve, reject) => {
        this.#waiting = { resolve, reject };
        this.#tree.child.stdin.write(`${JSON.stringify(request)}\n`);
      });
    } finally {
      clearTimeout(timer);
      clearImmediate(verdict);
    }
  }

  stop(): void {
    this.#fail("It was stopped.");
  }

  #fail(cause: string): void {
    if (this.#fault) return;
    this.#fault = new Forfeit(cause);
    this.#tree.kill();
    for (const stream of this.#tree.child.stdio) stream?.destroy();
    if (this.#errorLine !== "") this.#showError(this.#errorLine);
    this.#waiting?.reject(this.#fault);
    this.#waiting = null;
  }

  #describeExit(status: number | null, signal: string | null): string {
    if (status === null) return `It crashed, with the signal ${signal ?? "unknown"}.`;
    const startFault = this.#hasAnswered ? undefined : START_FAULTS[status];
    if (startFault) return `It could not start: ${startFault} (exit status ${status}).`;
    if (status !== 0) return `It crashed, with exit status ${status}.`;
    return "It exited before the game was over. It must answer requests until its input ends.";
  }

  #readOutput(text: string): void {
    const { outputBytes } = PROGRAM_LIMITS;
    if ((this.#used.outputBytes += Buffer.byteLength(text)) > outputBytes) {
      this.#fail(`It flooded its output, with over ${outputBytes / 1024} KiB for one request.`);
      return;
    }
    this.#output = (this.#output + text).trimStart();
    const end = this.#output.indexOf("\n");
    if (end < 0) return;
    if (!this.#waiting || this.#output.slice(end).trim() !== "") {
      const lines = quote(this.#output.slice(0, 2 * LONGEST_QUOTE).replace(/\r?\n/g, " "));
      this.#fail(
        `It flooded its output, with more than one line for one request: ${lines}. Notes belong on standard error.`,
      );
      return;
    }
    this.#waiting.resolve(this.#output.slice(0, end));
    [this.#waiting, this.#output, this.#hasAnswered] = [null, "", true];
  }

  #readErrors(text: string): void {
    const { errorBytes, shownLineCharacters } = PROGRAM_LIMITS;
    const lines = (this.#errorLine + text).split(/\r?\n/);
    this.#errorLine = (lines.pop() ?? "").slice(0, shownLineCharacters);
    for (const line of lines) this.#showError(line);
    if ((this.#used.errorBytes += Buffer.byteLength(text)) > errorBytes) {
      this.#fail(
        `It flooded its error stream, with over ${errorBytes / 1024} KiB for one request.`,
      );
    }
  }

  #showError(line: string): void {
    const { shownErrorLines, shownLineCharacters } = PROGRAM_LIMITS;
    const count = ++this.#used.errorLines;
    if (count > shownErrorLines + 1) return;
    const text = count > shownErrorLines ? "..." : line.slice(0, shownLineCharacters);
    printNote(`[program] ${text.replaceAll("\t", "  ")}`);
  }
}

/** A plain line on standard error, in place of any progress bar. */
export function printNote(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${plainText(text)}\n`);
}

/** The start of a program's text, made safe to print. */
export function quote(text: string): string {
  const whole = text.trim();
  return `'${plainText(whole.slice(0, LONGEST_QUOTE))}${whole.length > LONGEST_QUOTE ? "..." : ""}'`;
}
