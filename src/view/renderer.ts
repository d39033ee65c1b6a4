import type { Engine } from '../core/engine.ts';
import type { Camera } from './camera.ts';
import type { Display } from './display.ts';
import type { TorusPose } from './torus-pose.ts';

export interface UpdateOptions {
  readonly isRunning?: boolean;
  /** Whether the run wants all the time it can get. */
  readonly isFullSpeed?: boolean;
  /**
   * Anything that stays the same for as long as this is the same board, at whatever generation and on whatever engine.
   * Ages and trails begin afresh with another. By default it is the engine.
   */
  readonly lineage?: object;
  /** Cuts the work short, when something more urgent waits for the engine. */
  readonly signal?: AbortSignal;
}

/** Draws off screen exactly as the canvas would, with the display that the renderer had when it began. */
export interface Recording {
  /**
   * `engine` is the shown one or any copy from the same device, at any later generation; it must hold still meanwhile.
   * Ages and trails go on from the frame before. Births and deaths show if the engine's last step was of one generation.
   */
  frame(engine: Engine, camera: Camera, torus: TorusPose | null): Promise<ImageData>;
  dispose(): void;
}

/**
 * Turns an engine's board into the pixels of one canvas. A `Viewer` tells it what to show, and it draws when the
 * screen is ready. It is the only part of the view that may know how an engine stores its cells.
 */
export interface Renderer {
  /** Called just before each frame, which then shows the board as it is during that call, and any pose set in it. */
  beforeFrame: () => void;
  setCamera(camera: Camera): void;
  setDisplay(display: Display): void;
  /** Shows the board on a torus held so, or with null flat again. Below 1, `rolled` is how far it has rolled up. */
  setTorus(pose: TorusPose | null, rolled?: number): void;
  /**
   * Call it after every change to the board or the engine, and await it between a run's batches.
   * During a run it often returns at once, to keep drawing to a share of the time.
   */
  update(engine: Engine, options?: UpdateOptions): Promise<void>;
  /** The board as another camera sees it, without ages or trails. Null if there is none to show yet. */
  picture(camera: Camera, changes?: Partial<Display>): Promise<ImageData | null>;
  /** Begins with the ages and trails that are now on screen, and with the display but for `changes`. The caller disposes of it. */
  record(changes?: Partial<Display>): Recording;
  /** Calls `listener` whenever `picture` may give something new. */
  onChange(listener: () => void): void;
  dispose(): void;
}
