/**
 * Preloaded into the local server. Its standard input closes however the tester ends, even by
 * SIGKILL. The server then drains, and deletes its temporary folder.
 */
import { rmSync } from "node:fs";

const folder = process.env.DATA_DIR ?? "";

process.stdin.on("close", () => {
  if (!process.emit("SIGTERM", "SIGTERM")) process.kill(process.pid, "SIGTERM");
});
process.stdin.resume().unref();
process.on("exit", () => {
  if (/battleship-load-\w+$/.test(folder)) rmSync(folder, { recursive: true, force: true });
});
