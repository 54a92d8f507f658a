/** `npm run bench`: sets up what is missing, and then measures Battleship against other servers. */
import { runScript } from "../../scripts/setup/script.js";

runScript(async () => {
  const { join } = await import("node:path");
  const { ROOT } = await import("../../scripts/setup/project.js");
  const { installDependencies } = await import("../../scripts/setup/dependencies.js");
  const { build } = await import("../../scripts/setup/dist.js");
  const { installPrograms, PROGRAMS } = await import("../../scripts/setup/programs.js");
  const { findRedis } = await import("../../scripts/tools.js");
  const { readOptions, USAGE } = await import("./harness/options.js");

  const options = readOptions(process.argv.slice(2));
  if (options.help) return console.log(USAGE);

  await installPrograms(PROGRAMS.filter((program) => program.find === findRedis));
  await installDependencies(ROOT);
  await installDependencies(join(ROOT, "test", "bench"));
  await build(ROOT, { ifStale: true });

  const { runRounds } = await import("./harness/rounds.js");
  const { report } = await import(`./harness/${options.paced ? "paced-report" : "report"}.js`);
  console.log(report(await runRounds(options), options));
});
