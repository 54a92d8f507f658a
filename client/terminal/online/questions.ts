/** Questions whose answers may be secret. From a pipe each answer is a line, and nothing is asked. */
import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { Failure } from "../failure.ts";

const MAX_INPUT_BYTES = 16 * 1024;

export class Questions {
  readonly isTyped = process.stdin.isTTY;
  #isEchoed = false;
  readonly #reader = createInterface({
    input: process.stdin,
    output: new Writable({
      write: (chunk: Buffer, _encoding, done) => {
        if (this.#isEchoed) process.stderr.write(chunk);
        done();
      },
    }),
    terminal: this.isTyped,
    historySize: 0,
    crlfDelay: Infinity,
  });
  readonly #lines = this.#reader[Symbol.asyncIterator]();

  constructor() {
    // At once, since a password may have been pasted together with the name.
    this.#reader.on("line", () => (this.#isEchoed = false));
    this.#reader.on("SIGINT", () => {
      this.close();
      process.stderr.write("\n");
      process.kill(process.pid, "SIGINT");
    });
    let bytes = 0;
    process.stdin.on("data", (chunk: Buffer) => {
      if ((bytes += chunk.length) > MAX_INPUT_BYTES) this.close();
    });
  }

  ask(question: string): Promise<string> {
    if (this.isTyped) {
      // The prompt would show whatever was typed unseen before it.
      this.#reader.write(null, { ctrl: true, name: "u" });
      this.#isEchoed = true;
      this.#reader.setPrompt(`${question} `);
      this.#reader.prompt();
    }
    return this.#nextLine();
  }

  async askSecret(question: string): Promise<string> {
    if (!this.isTyped) return this.#nextLine();
    process.stderr.write(`${question} `);
    return this.#nextLine().finally(() => process.stderr.write("\n"));
  }

  close(): void {
    this.#reader.close();
    // A pipe that its writer holds open would keep the process alive.
    process.stdin.destroy();
  }

  async #nextLine(): Promise<string> {
    const line = await this.#lines.next();
    if (!line.done) return line.value;
    const piped = `Give the name and then the password, a line each, in at most ${MAX_INPUT_BYTES} bytes.`;
    throw new Failure(this.isTyped ? "Cancelled." : piped);
  }
}
