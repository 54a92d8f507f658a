/** Puts together a large message, which the server sends compressed and in parts. */
import type { Socket } from "socket.io-client";

interface Part {
  data: string;
  last: boolean;
}

/** The server sends nothing else until it gets `part` back, so messages keep their order. */
export function receiveParts(socket: Socket, onProgress: () => void, onDamage: () => void): void {
  let base64 = "";
  async function receive({ data, last }: Part): Promise<void> {
    const { id } = socket;
    onProgress();
    base64 += data;
    if (last) {
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      base64 = "";
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      const packet = await new Response(stream).text();
      if (socket.id !== id) return;
      // socket.io then handles it as if it had arrived whole.
      const engine = socket.io.engine as { emit(name: string, data: string): unknown };
      engine.emit("data", packet);
    }
    socket.emit("part");
  }
  socket.on("connect", () => (base64 = ""));
  socket.on("part", (part: Part) => void receive(part).catch(onDamage));
}
