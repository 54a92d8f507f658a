declare module "edmonds-blossom-fixed" {
  /** An edge is two vertices and a weight. Gives each vertex's mate, or -1. */
  export default function blossom(edges: number[][], maxCardinality: boolean): number[];
}
