/** Reads a line of input as a command and runs it, or says why it cannot be run. */
import { Command as Parser } from "commander";
import { toAsciiForms } from "../../../shared/core/ascii.ts";
import { BattleshipError, type View } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";
import { beginsWithCell } from "./cells.ts";
import { COMMANDS, isOpenTo, type Command, type Line } from "./commands.ts";
import { InputError, WRONG_ARGUMENTS, type Context } from "./context.ts";
import { readDirection } from "./placing.ts";

interface Reading {
  name: string;
  command?: Command;
  words: string[];
}

/** A line that begins with a cell fires at it, or with a direction places a ship there. */
function readLine(text: string): Reading {
  const all = toAsciiForms(text).trim().toLowerCase().split(/\s+/);
  const implied = all.some(readDirection) ? "place" : "fire";
  const [name = "", ...words] = beginsWithCell(all) ? [implied, ...all] : all;
  return { name, command: Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined, words };
}

export function isLocal(text: string): boolean {
  return readLine(text).command?.isLocal ?? false;
}

/** Includes a cell after a word that is no command, as in `shoot A1`. */
export function isShot(text: string): boolean {
  const { name, command, words } = readLine(text);
  return command ? name === "fire" : beginsWithCell(words);
}

/** Whether the line, once run, would have reached the server or prepared something for it. */
export function isMove(text: string): boolean {
  const { name, command } = readLine(text);
  return command !== undefined && !command.isLocal && name !== "wait";
}

/** False if the line was refused, which has then been printed. */
export async function runLine(context: Context, { text, typedAt }: Line): Promise<boolean> {
  const { name, command, words } = readLine(text);
  const { view } = context.room;
  if (!command) {
    context.print("Illegal command.", ...suggestionFor(name, view));
    return false;
  }
  try {
    if (!isOpenTo(command, view)) throw new InputError("Spectators cannot do that.");
    if (command.words !== "any" && command.words !== words.length) {
      throw new InputError(WRONG_ARGUMENTS);
    }
    await command.run(context, words, { text: text.trim().replace(/^\S*\s*/, ""), typedAt });
    return true;
  } catch (error) {
    const isRefusal = error instanceof BattleshipError && error.code !== "closed";
    if (!isRefusal && !(error instanceof InputError)) throw error;
    context.print(plainText(error.message));
    return false;
  }
}

/** Commander offers its suggestions only as a part of the error for an unknown subcommand. */
function suggestionFor(word: string, view: View): string[] {
  const parser = new Parser()
    .exitOverride()
    .helpOption(false)
    .helpCommand(false)
    .configureOutput({ writeErr: () => undefined });
  for (const [name, command] of Object.entries(COMMANDS)) {
    if (isOpenTo(command, view)) parser.command(name);
  }
  try {
    parser.parse([word], { from: "user" });
    return [];
  } catch (error) {
    return /\n\((Did you mean .*)\)$/.exec((error as Error).message)?.slice(1) ?? [];
  }
}
