import type { ConwayCircuit } from './circuit-choice.ts';

/** How a board is cut up and advanced. None of it changes a result; tests shrink it so that tiny boards have seams. */
export interface Tuning {
  /** The layers of a tile's texture, which a fragment writes all at once: 4, or 2 where the driver takes no more. */
  readonly layers: 2 | 4;
  /** Whether the step's fragments pass cells to each other. It is exact only on a driver that edge-sharing.ts accepts. */
  readonly sharesEdges: boolean;
  /** The circuit for Conway's rule, or whichever a timing on the device finds faster. */
  readonly circuit: ConwayCircuit | 'timed';
  /** The longest side of a tile's texture, in texels. */
  readonly tileSide: number;
  /** The most texels in a tile's texture, all layers together. */
  readonly tileTexels: number;
  /** The side of a sector, the square of cells that is counted and watched as one: a power of two from 32. */
  readonly sectorSize: number;
  /** The most generations that one pass advances, from 1 to 4. */
  readonly generationsPerPass: number;
  /** When to look for quiet parcels: when that is likely to pay, at every chance, or never (so none is skipped). */
  readonly quietChecks: 'when-cheap' | 'always' | 'never';
}

export const DEFAULT_TUNING: Tuning = {
  layers: 4,
  sharesEdges: false,
  circuit: 'timed',
  // Wider integer textures have frozen Macs.
  tileSide: 4096,
  // 64 MiB, which every driver can allocate in one piece.
  tileTexels: 2048 ** 2,
  sectorSize: 256,
  generationsPerPass: 4,
  quietChecks: 'when-cheap',
};
