/** `battleship check`: shows how a fleet file is read. */
import { InvalidArgumentError, type Command } from "commander";
import { LIMITS } from "../../shared/core/limits.ts";

const EXAMPLES = `
Examples:
  battleship check my-fleet.csv
  battleship check my-fleet.txt --size 12
  battleship check my-fleet.csv --json > my-fleet.json`;

export function add(program: Command): void {
  program
    .command("check")
    .description("draw the fleet in a file, or say what is wrong with it")
    .argument("<file>", "a list or table of ships, JSON or a grid")
    .option("--size <n>", "the board's width (default: a grid's own, or 10)", readSize)
    .option("--json", 'print { "ships": [...] } in the form of the protocol')
    .addHelpText("after", EXAMPLES)
    .action(async (path: string, options: { size?: number; json?: boolean }) => {
      const { check } = await import("../../client/terminal/check.ts");
      const { fleet, howRead } = await check(path, options);
      process.stdout.write(fleet);
      // Standard output is the same for every file of one fleet.
      process.stderr.write(`${howRead}\n`);
    });
}

function readSize(text: string): number {
  const { minSize, maxSize } = LIMITS;
  const size = /^\d+$/.test(text) ? Number(text) : 0;
  if (size >= minSize && size <= maxSize) return size;
  throw new InvalidArgumentError(`It must be a whole number from ${minSize} to ${maxSize}.`);
}
