/**
 * Runs the tasks that the parent process requests. One that fails ends this process and the run.
 */
export function handleRequests(tasks) {
  process.on("message", async ({ task, argument } = {}) => {
    if (Object.hasOwn(tasks, task)) process.send({ task, value: await tasks[task](argument) });
  });
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
}
