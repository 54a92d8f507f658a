/** `npm run test:faults`: the long run, which `npm test` leaves out. */
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/faults/long.ts"],
    disableConsoleIntercept: true,
  },
});
