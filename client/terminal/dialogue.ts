/** The console games' prompts and answers, which are the same at a terminal and through pipes. */
import { Failure } from "./failure.ts";

// Far beyond any command, so that what is cut off can never have been a legal one.
const MAX_WORDS = 16;
const MAX_WORD_CHARACTERS = 1024;

/** A dialogue on standard input and output. Nothing is written until `ask` or `close`. */
export class Dialogue {
  readonly #lines = readLines();
  #unwritten = "";

  print(...lines: string[]): void {
    for (const line of lines) this.#unwritten += `${line}\n`;
  }

  /** Wipes a terminal's screen and its scrollback. */
  clearScreen(): void {
    if (process.stdout.isTTY && process.env.TERM !== "dumb") {
      this.#unwritten += "\x1b[H\x1b[2J\x1b[3J";
    }
  }

  /** The answer in lower case with single spaces, or null once the input or the output has ended. */
  async ask(prompt: string): Promise<string | null> {
    this.#unwritten += prompt;
    if (!(await this.#flush())) return null;
    const line = await this.#lines.next();
    if (!line.done) return line.value.trim().toLowerCase();
    // Ctrl-D leaves the cursor after the prompt, where the shell would start its own.
    if (process.stdin.isTTY && process.stdout.isTTY) this.print("");
    return null;
  }

  /** Also closes the input, which would otherwise keep the process alive. */
  async close(): Promise<void> {
    await this.#flush();
    await this.#lines.return();
  }

  /** Waits for the write, so that a slow reader holds up the game and fills no memory. */
  async #flush(): Promise<boolean> {
    const text = this.#unwritten;
    this.#unwritten = "";
    if (text === "") return true;
    return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
  }
}

/** Unlike node:readline, this holds a bounded amount however long a line is. */
async function* readLines(): AsyncGenerator<string, void> {
  let unfinished = "";
  try {
    for await (const chunk of process.stdin.setEncoding("utf8") as AsyncIterable<string>) {
      const lines = (unfinished + chunk).split("\n").map(shorten);
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    // The program ends the input in this way when the output has closed.
    if (code === "ERR_STREAM_PREMATURE_CLOSE") return;
    throw new Failure(`Cannot read the input: ${message}`);
  }
  if (unfinished !== "") yield unfinished;
}

/** A word that is cut ends in an ellipsis, so that it cannot pass for a shorter number. */
function shorten(line: string): string {
  return line
    .split(/\s+/, MAX_WORDS)
    .map((word) =>
      word.length > MAX_WORD_CHARACTERS ? `${word.slice(0, MAX_WORD_CHARACTERS)}…` : word,
    )
    .join(" ");
}
