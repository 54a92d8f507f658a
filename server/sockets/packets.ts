/** What a node sends, as socket.io packets and as WebSocket frames. */

export interface Packet {
  text: string;
  /** Null for a text so long that framing it here would save nothing. */
  frame: Buffer | null;
}

/** A packet starts with its type, and on the wire with engine.io's type for a message. */
const [EVENT, REPLY, MESSAGE] = ["2", "3", "4"];
const FINAL_TEXT_FRAME = 0x81;
const TWO_BYTE_LENGTH = 126;
const MAX_FRAMED_BYTES = 0xffff;

/** A room sends one body to each follower in turn, so remembering the last is enough. */
let latest: { name: string; body: object; packet: Packet } | null = null;

export function eventPacket(name: string, body: object): Packet {
  if (latest?.body !== body || latest.name !== name) {
    latest = { name, body, packet: packetOf(EVENT + JSON.stringify([name, body])) };
  }
  return latest.packet;
}

/** `id` is the number under which the client awaits the acknowledgement. */
export function replyPacket(id: number, body: object): Packet {
  return packetOf(`${REPLY}${id}${JSON.stringify([body])}`);
}

function packetOf(text: string): Packet {
  return { text, frame: frameOf(MESSAGE + text) };
}

/** An unmasked frame, as in RFC 6455, section 5.2. */
function frameOf(text: string): Buffer | null {
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_FRAMED_BYTES) return null;
  const headerBytes = bytes < TWO_BYTE_LENGTH ? 2 : 4;
  const frame = Buffer.allocUnsafe(headerBytes + bytes);
  frame[0] = FINAL_TEXT_FRAME;
  frame[1] = Math.min(bytes, TWO_BYTE_LENGTH);
  if (headerBytes > 2) frame.writeUInt16BE(bytes, 2);
  frame.write(text, headerBytes);
  return frame;
}
