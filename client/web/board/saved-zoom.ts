/** Keeps a large board's zoom over a reload of its tab. */
import { openRecords } from "../state/storage.ts";

export interface Zoom {
  /** 1 shows the whole board. */
  factor: number;
  /** The cell in the middle of the view. */
  row: number;
  col: number;
}

export interface SavedZoom {
  load(): Zoom | null;
  save(zoom: Zoom): void;
}

const records = openRecords(() => sessionStorage);

/** `board` tells apart the boards of the present page. */
export function savedZoom(board: string): SavedZoom {
  const name = `zoom.${location.pathname}.${board}`;
  return {
    load() {
      const { factor, row, col } = records.read(name);
      const isWhole =
        typeof factor === "number" && typeof row === "number" && typeof col === "number";
      return isWhole ? { factor, row, col } : null;
    },
    save: (zoom) => (zoom.factor > 1 ? records.write(name, zoom) : records.remove(name)),
  };
}
