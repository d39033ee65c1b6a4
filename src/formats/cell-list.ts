import { Breather, type TaskOptions } from '../core/task.ts';
import { checkLimit, MAX_LISTED_CELLS } from './limits.ts';
import { RunBatch } from './runs.ts';

const ROWS_PER_BUCKET = 512;
/** A cell is kept as one number that sorts in reading order: its row in the bucket, then its column. */
const ROW_STEP = 2 ** 32;
const COLUMN_BIAS = 2 ** 31;
const CELLS_PER_BATCH = 2 ** 15;

/** Sorts live cells that come in any order, perhaps more than once. Buckets of rows keep each sort short. */
export class CellList {
  readonly #buckets = new Map<number, number[]>();
  #count = 0;

  add(x: number, y: number, length: number): void {
    this.#count += length;
    checkLimit(this.#count, MAX_LISTED_CELLS, 'listed cells');
    const index = Math.floor(y / ROWS_PER_BUCKET);
    const first = (y - index * ROWS_PER_BUCKET) * ROW_STEP + x + COLUMN_BIAS;
    for (let cell = first; cell < first + length; cell++) {
      const bucket = this.#buckets.get(index);
      if (bucket) bucket.push(cell);
      else this.#buckets.set(index, [cell]);
    }
  }

  /** Each cell once, in reading order. */
  async *runs(task?: TaskOptions): AsyncGenerator<RunBatch> {
    const breather = new Breather(task);
    const batch = new RunBatch();
    for (const index of Int32Array.from(this.#buckets.keys()).sort()) {
      const cells = new Float64Array(this.#buckets.get(index) ?? []).sort();
      for (let at = 0; at < cells.length; at++) {
        const cell = cells[at] ?? 0;
        if (at > 0 && cell === cells[at - 1]) continue;
        const row = Math.floor(cell / ROW_STEP);
        batch.add(cell - row * ROW_STEP - COLUMN_BIAS, index * ROWS_PER_BUCKET + row, 1);
        if (batch.count < CELLS_PER_BATCH) continue;
        yield batch;
        batch.clear();
        await breather.breathe();
      }
    }
    yield batch;
  }
}
