/** The probability density of the ships afloat over the board. */

/** Two probabilities for each cell. Values on tried cells mean nothing. */
export interface Density {
  /** The probability that the cell holds a ship that has been hit. */
  struck: Float64Array;
  /** The probability that the cell holds a ship that has not been hit. */
  unhit: Float64Array;
}

export function emptyDensity(size: number): Density {
  const cells = size * size;
  const both = new Float64Array(2 * cells);
  return { struck: both.subarray(0, cells), unhit: both.subarray(cells) };
}
