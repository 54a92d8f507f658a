/** Lines in and lines out, where output never breaks the line that is being typed. */
import {
  clearScreenDown,
  createInterface,
  cursorTo,
  moveCursor,
  type Interface,
} from "node:readline";

export interface Handlers {
  onLine: (line: string) => void;
  /** Redirected input has run out. */
  onEnd: () => void;
  /** Ctrl-C or Ctrl-D at a terminal, or a reader of the output that has gone. */
  onQuit: () => void;
}

export class Screen {
  /** Whether a person is typing, and not a script. */
  readonly isTyped = process.stdin.isTTY;
  readonly #hasPrompt = this.isTyped && process.stdout.isTTY && process.env.TERM !== "dumb";
  readonly #lines: Interface;
  #borrower: Handlers | null = null;
  #isOpen = true;

  constructor(handlers: Handlers) {
    const current = (): Handlers => this.#borrower ?? handlers;
    const onQuit = (): void => current().onQuit();
    const output = this.#hasPrompt ? process.stdout : undefined;
    const options = { input: process.stdin, output, terminal: this.#hasPrompt, prompt: "> " };
    this.#lines = createInterface({ ...options, crlfDelay: Infinity })
      .on("line", (line) => {
        this.print([]);
        current().onLine(line);
      })
      .on("SIGINT", onQuit)
      // Node leaves the input paused after Ctrl-Z and `fg`.
      .on("SIGCONT", () => this.print([]))
      .on("close", () => {
        if (!this.#isOpen) return;
        this.#erasePrompt();
        this.#isOpen = false;
        (this.isTyped ? onQuit : current().onEnd)();
      });
    process.stdout.on("error", onQuit);
  }

  /** Whether more lines may come. */
  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** Gives the input to other handlers, until the next `close` gives it back. */
  lend(handlers: Handlers): this {
    this.#borrower = handlers;
    return this;
  }

  get width(): number {
    return (process.stdout.isTTY && process.stdout.columns) || Infinity;
  }

  get height(): number {
    return (process.stdout.isTTY && process.stdout.rows) || Infinity;
  }

  /** Prints above the prompt. Text from other people must have been made plain. */
  print(lines: string[]): void {
    this.#erasePrompt();
    if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
    if (this.#hasPrompt && this.#isOpen) this.#lines.prompt(true);
  }

  setPrompt(prompt: string): void {
    if (prompt === this.#lines.getPrompt()) return;
    this.#erasePrompt();
    this.#lines.setPrompt(prompt);
    if (this.#hasPrompt && this.#isOpen) this.#lines.prompt(true);
  }

  close(): void {
    if (this.#borrower) {
      this.#borrower = null;
      this.setPrompt("> ");
      return;
    }
    this.#erasePrompt();
    this.#isOpen = false;
    this.#lines.close();
    // A pipe that its writer holds open would keep the process alive.
    process.stdin.destroy();
  }

  #erasePrompt(): void {
    if (!this.#hasPrompt || !this.#isOpen) return;
    moveCursor(process.stdout, 0, -this.#lines.getCursorPos().rows);
    cursorTo(process.stdout, 0);
    clearScreenDown(process.stdout);
    // Otherwise readline climbs a wrapped line once more, and erases what is printed here.
    Object.assign(this.#lines, { prevRows: 0 });
  }
}
