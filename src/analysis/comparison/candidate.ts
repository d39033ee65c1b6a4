import { Bitmap } from '../../core/bitmap.ts';
import { areaOf, type Patch } from '../../core/board.ts';
import type { Engine } from '../../core/engine.ts';
import type { TaskOptions } from '../../core/task.ts';
import type { CellAtGeneration } from './comparison.ts';
import type { Moment, WindowPair } from './moment.ts';

/** The engine that is being checked, with the fault that was asked for. */
export class Candidate {
  readonly engine: Engine;
  seconds = 0;

  readonly #fault: CellAtGeneration | undefined;

  constructor(engine: Engine, fault: CellAtGeneration | undefined) {
    this.engine = engine;
    this.#fault = fault;
  }

  /** Gets there in one call. The fault strikes if a call ends at its generation. */
  async advanceTo(generation: number, task: TaskOptions): Promise<void> {
    const start = performance.now();
    await this.engine.step(generation - this.engine.generation, task);
    this.seconds += (performance.now() - start) / 1000;
    if (generation === this.#fault?.generation) await this.engine.write(this.#fault, Bitmap.fromRows(['O']), 'xor');
  }

  /** Sets the engine's cells beside those that the reference expects. */
  async readBeside(expected: readonly Patch[]): Promise<Moment> {
    const windows: WindowPair[] = [];
    for (const patch of expected) {
      windows.push({ x: patch.x, y: patch.y, cpu: patch.cells, gpu: await this.engine.read(areaOf(patch)) });
    }
    return { generation: this.engine.generation, windows };
  }
}
