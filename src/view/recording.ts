import type { Engine } from '../core/engine.ts';
import { TorusLifeError } from '../core/errors.ts';
import { isSameSize } from '../core/geometry.ts';
import { TaskQueue } from '../core/task.ts';
import type { Camera } from './camera.ts';
import type { Display } from './display.ts';
import type { Recording } from './renderer.ts';
import type { SampleWindow } from './samples.ts';
import type { BoardOverview, DrawnEngine, Subject } from './subject.ts';
import type { TorusPose } from './torus-pose.ts';

/** A renderer's stages once more, ending in an image instead of the canvas. */
export interface OffscreenStages<Drawn, Overview> {
  windowFor(camera: Camera, torus: TorusPose | null): SampleWindow;
  draw(subject: Subject<Drawn, Overview>, camera: Camera, torus: TorusPose | null): Promise<ImageData>;
  dispose(): void;
}

interface RecordingParts<Drawn, Overview> {
  readonly stages: OffscreenStages<Drawn, Overview>;
  readonly lineage: object;
  readonly display: Display;
  accept(engine: Engine): Drawn;
  createOverview(engine: Drawn): Overview;
}

/** It shares nothing with the canvas once it has begun, so the screen may go on changing. */
export class StagedRecording<Drawn extends DrawnEngine, Overview extends BoardOverview> implements Recording {
  readonly #parts: RecordingParts<Drawn, Overview>;
  readonly #queue = new TaskQueue();
  #board: { readonly engine: Drawn; readonly overview: Overview } | undefined;
  #isDisposed = false;

  constructor(parts: RecordingParts<Drawn, Overview>) {
    this.#parts = parts;
  }

  frame(engine: Engine, camera: Camera, torus: TorusPose | null): Promise<ImageData> {
    return this.#queue.run(async () => {
      this.#assertOpen();
      if (!isSameSize(engine, camera.board)) throw new RangeError('The camera is for a board of another size.');
      const { stages, lineage, display, accept } = this.#parts;
      const drawn = accept(engine);
      const overview = this.#overviewOf(drawn);
      const withActivity = display.coloring === 'activity';
      if (withActivity || stages.windowFor(camera, torus).level > 0) await overview.refresh(withActivity);
      this.#assertOpen();
      return stages.draw({ engine: drawn, overview, lineage, display, isRunning: false }, camera, torus);
    });
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#board?.overview.dispose();
    this.#parts.stages.dispose();
  }

  #assertOpen(): void {
    if (this.#isDisposed) throw new TorusLifeError('The recording has ended.');
  }

  #overviewOf(engine: Drawn): Overview {
    if (this.#board?.engine !== engine) {
      const overview = this.#parts.createOverview(engine);
      this.#board?.overview.dispose();
      this.#board = { engine, overview };
    }
    return this.#board.overview;
  }
}
