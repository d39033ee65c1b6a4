import { gridUnder, type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import { OVERVIEW_LEVEL, sizeInSamples } from '../samples.ts';

/** Counts of cells for a rectangle of the board's samples, row by row. */
export interface Counts {
  readonly rect: Rect;
  readonly values: Uint16Array | Float32Array;
}

/** What auto contrast goes by. shaders/view/samples.glsl says what crowding is. */
export interface Densities {
  readonly mean: number;
  readonly crowding: number;
}

const FINEST_SIDE = 2 ** OVERVIEW_LEVEL;
const FOUR_TO_ONE = { width: 2, height: 2 };

/** The counts of one kind of cell at every level, from the overview's finest to a single sample. */
export class Pyramid {
  readonly #board: Size;
  readonly #finest: Counts;
  readonly #coarser: Counts[] = [];
  /** The sum, over the counted cells, of the density in each one's own finest sample. */
  #crowdingSum = 0;

  /** It starts empty. */
  constructor(board: Size) {
    const emptyLevel = (level: number): Counts => {
      const rect = wholeRect(sizeInSamples(board, level));
      return { rect, values: new Float32Array(rect.width * rect.height) };
    };
    this.#board = board;
    this.#finest = emptyLevel(OVERVIEW_LEVEL);
    for (let level = OVERVIEW_LEVEL; 2 ** level < Math.max(board.width, board.height); level++) {
      this.#coarser.push(emptyLevel(level + 1));
    }
  }

  get densities(): Densities {
    const total = this.level(Number.POSITIVE_INFINITY).values[0] ?? 0;
    return { mean: total / (this.#board.width * this.#board.height), crowding: total && this.#crowdingSum / total };
  }

  /** The level asked for, or the nearest one that there is. */
  level(level: number): Counts {
    return this.#coarser[Math.min(level - OVERVIEW_LEVEL, this.#coarser.length) - 1] ?? this.#finest;
  }

  /** Takes `part` from counts of the finest level, and sums it into the coarser ones. */
  write(counts: Counts, part: Rect): void {
    this.#writeFinest(counts, part);
    let [finer, samples] = [this.#finest, part];
    for (const coarser of this.#coarser) {
      samples = gridUnder(samples, FOUR_TO_ONE);
      reduce(finer, coarser, samples);
      finer = coarser;
    }
  }

  #writeFinest({ rect, values }: Counts, part: Rect): void {
    const { width, height } = this.#board;
    const finest = this.#finest.values;
    let crowdingSum = this.#crowdingSum;
    for (let y = part.y; y < part.y + part.height; y++) {
      const [from, to] = [(y - rect.y) * rect.width - rect.x, y * this.#finest.rect.width];
      const rows = Math.min(FINEST_SIDE, height - y * FINEST_SIDE);
      for (let x = part.x; x < part.x + part.width; x++) {
        const count = values[from + x] ?? 0;
        const old = finest[to + x] ?? 0;
        if (count === old) continue;
        finest[to + x] = count;
        crowdingSum += (count * count - old * old) / (rows * Math.min(FINEST_SIDE, width - x * FINEST_SIDE));
      }
    }
    this.#crowdingSum = crowdingSum;
  }
}

/** Makes some samples of a level, each from up to four of the finer one. */
function reduce(finer: Counts, coarser: Counts, samples: Rect): void {
  const { values, rect } = finer;
  for (let y = samples.y; y < samples.y + samples.height; y++) {
    const hasLower = 2 * y + 1 < rect.height;
    const pairAt = (index: number): number => (values[index] ?? 0) + (hasLower ? (values[index + rect.width] ?? 0) : 0);
    for (let x = samples.x; x < samples.x + samples.width; x++) {
      const first = 2 * (y * rect.width + x);
      coarser.values[y * coarser.rect.width + x] = pairAt(first) + (2 * x + 1 < rect.width ? pairAt(first + 1) : 0);
    }
  }
}
