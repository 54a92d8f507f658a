/** Prints a moderator's notice to everyone once, though each new connection is sent it again. */
import type { Client } from "../../sdk/index.ts";
import { plainText } from "../plain-text.ts";

/** While a game has the screen, it prints them, so that the prompt is not written over. */
export const announcers = new WeakMap<Client, (line: string) => void>();

export function printAnnouncements(client: Client): void {
  let last = "";
  client.onAnnouncement(({ text }) => {
    const print = announcers.get(client) ?? ((line) => process.stderr.write(`${line}\n`));
    if (text && text !== last) print(`Notice from the server: ${plainText(text)}`);
    last = text;
  });
}
