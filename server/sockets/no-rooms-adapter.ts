/** socket.io's adapter without its rooms, which are not used, and would cost each socket two sets. */
import { Adapter } from "socket.io-adapter";

export class NoRoomsAdapter extends Adapter {
  override addAll(): void {
    // Nothing is broadcast through socket.io.
  }
}
