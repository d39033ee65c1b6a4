/** The flat board rolls up as the 3D view opens: the sheet into a tube, and the tube into a ring. */
import { clamp, type Rect } from '../core/geometry.ts';
import { Observable } from '../core/observable.ts';
import { type Camera, FIT_SHARE, middleOf } from './camera.ts';
import { ease } from './flight.ts';
import type { MotionClock } from './motion.ts';

const DURATION_MS = 2400;
/** So that a slow device, or a page that is still starting, shows the stages and not only the end. */
const LONGEST_STEP_MS = 200;

/** The shares of the time in which each movement is made. */
const STAGES = {
  tubeBend: [0, 0.42],
  tubeTurn: [0.08, 0.55],
  tilting: [0.35, 0.8],
  ringBend: [0.45, 0.88],
  ringTurn: [0.55, 1],
} as const;

/** How far each movement has come, from 0 to 1. shaders/view/roll-up.vert says what they are. */
export function stagesAt(progress: number): Record<string, number> {
  const shareOf = (start: number, end: number): number => ease(clamp((progress - start) / (end - start), 0, 1));
  return Object.fromEntries(Object.entries(STAGES).map(([stage, [start, end]]) => [stage, shareOf(start, end)]));
}

/** Where the sheet starts, in CSS pixels: where the flat view had the board, or fitted to `frame` if it was larger. */
export function firstSheet(camera: Camera, frame: Rect): Rect {
  const { board, cellSize } = camera;
  const middle = middleOf(frame);
  if (camera.boardShare <= 1) {
    const { x, y } = camera.planeCellAt(middle);
    const corner = { x: Math.floor(x / board.width) * board.width, y: Math.floor(y / board.height) * board.height };
    return { ...camera.toScreen(corner), width: board.width * cellSize, height: board.height * cellSize };
  }
  const fitting = FIT_SHARE * Math.min(frame.width / board.width, frame.height / board.height);
  const [width, height] = [board.width * fitting, board.height * fitting];
  return { x: middle.x - width / 2, y: middle.y - height / 2, width, height };
}

/** Times the rolling up. */
export class RollUp {
  /** From 0 for the flat sheet to 1 for the finished torus. It is 1 whenever nothing is rolling. */
  readonly progress = new Observable(1);
  readonly isUnderWay = this.progress.map((progress) => progress < 1);
  readonly #clock: MotionClock;
  #starts = 0;

  constructor(clock: MotionClock) {
    this.#clock = clock;
  }

  start(): void {
    if (this.#clock.prefersReducedMotion()) return;
    const start = ++this.#starts;
    let lastMs = this.#clock.now();
    const onFrame = (): void => {
      if (start !== this.#starts || !this.isUnderWay.value) return;
      const stepMs = Math.min(this.#clock.now() - lastMs, LONGEST_STEP_MS);
      lastMs = this.#clock.now();
      this.progress.value = Math.min(this.progress.value + stepMs / DURATION_MS, 1);
      this.#clock.onNextFrame(onFrame);
    };
    this.progress.value = 0;
    this.#clock.onNextFrame(onFrame);
  }

  finish(): void {
    this.progress.value = 1;
  }
}
