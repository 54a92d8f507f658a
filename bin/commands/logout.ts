/** `battleship logout`: revokes the token that `login` made. */
import type { Command } from "commander";

const EXAMPLES = `
Examples:
  battleship logout                        on every server
  battleship logout https://ships.example.com --identity bo`;

export function add(program: Command): void {
  program
    .command("logout")
    .description("sign out, and revoke this computer's token")
    .argument("[server]", "sign out of only this server")
    .option("--identity <name>", "sign out another of your identities", "default")
    .addHelpText("after", EXAMPLES)
    .action(async (url: string | undefined, { identity }: { identity: string }) => {
      const { logout } = await import("../../client/terminal/online/login.ts");
      await logout(url, identity);
    });
}
