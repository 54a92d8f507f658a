/** The entry point of the npm scripts: `node scripts/run.js TASK [ARGUMENTS]`. */
import { runScript, SetupError } from "./setup/script.js";

runScript(async () => {
  const [name, ...args] = process.argv.slice(2);
  const task = Object.entries(await import("./tasks.js")).find(([key]) => key === name);
  if (!task) throw new SetupError(`scripts/tasks.js has no task named ${name}.`);
  await task[1](args);
});
