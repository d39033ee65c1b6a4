import type { WriteMode } from '../../core/bitmap.ts';
import type { Patch } from '../../core/board.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import { Observable } from '../../core/observable.ts';
import { DEFAULT_DENSITY } from '../../core/soup.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import type { Era } from '../../simulation/state.ts';
import type { Notices } from '../services/notices.ts';
import type { Settings } from '../services/settings.ts';
import { brushLine } from './brush.ts';
import type { Drag, Tool } from './tool.ts';

export const MAX_BRUSH_SIZE = 64;

/** The tool in hand, and the three that are always there. The right button erases whichever is in hand. */
export class Tools {
  /** With a brush of one cell, its click toggles. */
  readonly pencil: Tool = {
    cursor: 'crosshair',
    hint: { mouse: 'Click or drag to draw', touch: 'Tap or drag to draw' },
    click: (cell) => this.#dab(cell, this.brushSize.value === 1 ? 'xor' : 'or'),
    drag: (start) => this.#stroke(start, 'or'),
  };
  readonly eraser: Tool = {
    cursor: 'cell',
    hint: { mouse: 'Click or drag to erase', touch: 'Tap or drag to erase' },
    click: (cell) => this.#dab(cell, 'erase'),
    drag: (start) => this.#stroke(start, 'erase'),
  };
  readonly hand: Tool = { cursor: 'grab', hint: { mouse: 'Drag to pan', touch: 'Drag to pan' } };

  readonly current = new Observable(this.pencil);
  /** The selected cells, which may cross the seam. */
  readonly selection = new Observable<Rect | null>(null);
  /** The side of the square that the pencil and the eraser cover, in cells. */
  readonly brushSize: Observable<number>;
  /** The share of cells that a random fill brings to life. */
  readonly density: Observable<number>;

  readonly #simulation: Simulation;
  readonly #notices: Notices;

  constructor(simulation: Simulation, settings: Settings, notices: Notices) {
    this.#simulation = simulation;
    this.#notices = notices;
    this.brushSize = settings.wholeNumber('brush-size', 1, 1, MAX_BRUSH_SIZE);
    const isShare = (stored: unknown): boolean => typeof stored === 'number' && stored >= 0 && stored <= 1;
    this.density = settings.value('density', DEFAULT_DENSITY, isShare);
  }

  #line(from: Point, to: Point): Patch[] {
    return brushLine(from, to, this.brushSize.value, this.#simulation.state);
  }

  #dab(cell: Point, mode: WriteMode): Promise<void> {
    const options = { label: LABELS[mode], gesture: {} };
    return this.#simulation.apply({ kind: 'stamp', patches: this.#line(cell, cell), mode }, options);
  }

  /** Sends one part at a time and gathers the moves made meanwhile, so that a slow board never falls behind. */
  #stroke(start: Point, mode: WriteMode): Drag {
    const options = { label: LABELS[mode], gesture: {} };
    let last = start;
    let waiting: Patch[] = [];
    let partsUnderWay = 0;
    let lastPart = Promise.resolve();
    /** The era that the stroke has begun, once it has drawn. */
    let drawn: Era | null = null;
    const send = async (): Promise<void> => {
      if (waiting.length === 0) return;
      const patches = waiting;
      waiting = [];
      partsUnderWay++;
      lastPart = this.#notices.attempt(async () => {
        await this.#simulation.apply({ kind: 'stamp', patches, mode }, options);
        drawn = this.#simulation.state.era;
      });
      await lastPart;
      partsUnderWay--;
      await send();
    };
    return {
      move: (cell: Point): void => {
        waiting.push(...this.#line(last, cell));
        last = cell;
        if (partsUnderWay === 0) void send();
      },
      end: send,
      cancel: async (): Promise<void> => {
        waiting = [];
        await lastPart;
        // If a key has undone the stroke or changed the board meanwhile, Undo would take back something else.
        if (drawn === this.#simulation.state.era) await this.#takeBack();
      },
    };
  }

  /** Undoes a stroke that turned out to be the start of a pinch. Undo pauses, so a run is started again. */
  async #takeBack(): Promise<void> {
    const simulation = this.#simulation;
    const { isRunning, run, generation } = simulation.state;
    await simulation.undo();
    if (isRunning) simulation.run(run ? generation + run.total - run.done - simulation.state.generation : 0);
  }
}

const LABELS: Readonly<Record<WriteMode, string>> = { copy: 'Draw', or: 'Draw', xor: 'Toggle', erase: 'Erase' };
