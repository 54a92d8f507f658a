/** The hints of a player's first game. */
import type { FunctionComponent } from "preact";
import type { RoomProps } from "../../state/use-room.ts";

export const FirstGameHints: FunctionComponent<RoomProps & { screen: string }> = () => null;
