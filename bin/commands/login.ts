/** `battleship login`: signs in to an account on a server. */
import type { Command } from "commander";
import type { LoginFlags } from "../../client/terminal/online/login.ts";

const EXAMPLES = `
It asks for a name and a password, or reads them from a pipe, a line each.
A program can set BATTLESHIP_TOKEN instead.

Examples:
  battleship login https://ships.example.com --sign-up
  battleship login < name-and-password.txt`;

export function add(program: Command): void {
  program
    .command("login")
    .description("sign in to an account, or make one")
    .argument("[server]", "the server, by default localhost:3000")
    .option("--sign-up", "make a new account")
    .option("--bot", "mark the new account as a program's")
    .option("--move-games", "make your games as a guest the account's, without asking")
    .option("--identity <name>", "sign in as another of your identities", "default")
    .addHelpText("after", EXAMPLES)
    .action(async (url: string | undefined, flags: LoginFlags) => {
      const { login } = await import("../../client/terminal/online/login.ts");
      await login(url, flags);
    });
}
