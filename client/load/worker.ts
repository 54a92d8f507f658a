/** The entry point of a worker process: a room pool that answers the parent's requests. */
import { startRoomPool, type PoolRequest, type Share } from "./room-pool.ts";

// Ctrl-C reaches every process of the terminal, and the parent still needs the last sample.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => undefined);

process.once("message", (share: Share) => {
  const pool = startRoomPool(share);
  process.on("message", (request: PoolRequest) => {
    void pool.request(request).then((sample) => process.send?.(sample, () => undefined));
  });
});

// The parent disconnects when it has the last sample, or when it dies.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
