/**
 * Loaded into every server before its own code. It measures memory and CPU, or profiles, on
 * request.
 */
import { Session } from "node:inspector/promises";
import { handleRequests } from "./handle-requests.js";

let session;

handleRequests({
  measureMemory() {
    // The second collection frees the buffers that the first has released.
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
  cpuMs() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  async startProfile() {
    if (!session) {
      session = new Session();
      session.connect();
      await session.post("Profiler.enable");
    }
    await session.post("Profiler.start");
  },
  stopProfile: async () => (await session.post("Profiler.stop")).profile,
});
