import { COMPARED_ENGINES, type ComparedEngine } from '../../../analysis/comparison/comparison.ts';
import { isKeptWhole, type KeptCells } from '../../../analysis/comparison/kept-cells.ts';
import { type Point, type Size, wholeRect } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { cssColor, type Theme } from '../../../core/themes.ts';
import { Camera } from '../../../view/camera.ts';
import { Navigation, navigateByKeys } from '../../../view/navigation.ts';
import { steerCamera } from '../../../view/steering.ts';
import { watchViewport } from '../../../view/viewport.ts';
import { element } from '../../dom.ts';
import { MARKS, paintKeptCells } from './paint.ts';

/** A few differing pixels are easily missed, so from afar each gets a dot, unless there are so many that they show. */
const DOT = { size: 4, most: 2000 };
const RING_GAP = 10;

/** The two engines' cells on two canvases under one camera. */
export class TwinView {
  readonly canvases: Readonly<Record<ComparedEngine, HTMLCanvasElement>>;
  readonly camera: Observable<Camera>;
  readonly cells: Observable<KeptCells>;

  readonly #theme: Theme;
  readonly #ringed: Point | undefined;
  #frame = 0;

  /** `ringed` is a cell to draw the eye to. */
  constructor(board: Size, cells: KeptCells, theme: Theme, ringed?: Point) {
    const canvas = (name: string): HTMLCanvasElement =>
      element('canvas', {
        role: 'application',
        tabindex: '0',
        'aria-label': `The cells on the ${name}. Arrows pan, plus and minus zoom, F shows everything.`,
      });
    this.canvases = { gpu: canvas('GPU'), cpu: canvas('CPU') };
    this.camera = new Observable(new Camera(board, { width: 1, height: 1, pixelRatio: 1 }));
    this.cells = new Observable(cells);
    this.#theme = theme;
    this.#ringed = ringed;
    for (const side of COMPARED_ENGINES) {
      new Navigation(this.canvases[side], () => steerCamera(this.camera));
      navigateByKeys(this.canvases[side], this.camera);
    }
    this.camera.onChange(() => this.#redraw());
    this.cells.onChange(() => this.#redraw());
  }

  /** Call it once the canvases are in the page, before aiming the camera. */
  start(closed: Promise<void>): void {
    const ending = new AbortController();
    watchViewport(this.canvases.gpu, ending.signal, (viewport) => {
      this.camera.value = this.camera.value.withViewport(viewport);
    });
    void closed.then(() => {
      ending.abort();
      cancelAnimationFrame(this.#frame);
    });
  }

  #redraw(): void {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw(): void {
    const camera = this.camera.value;
    const painting = paintKeptCells(this.cells.value, camera, this.#theme);
    for (const side of COMPARED_ENGINES) {
      // Setting the size also resets the context.
      const context = Object.assign(this.canvases[side], camera.pixels).getContext('2d');
      if (!context) continue;
      context.putImageData(painting[side], 0, 0);
      context.scale(camera.viewport.pixelRatio, camera.viewport.pixelRatio);
      this.#drawSeams(context, camera);
      this.#drawDifferingSquares(context, camera);
      this.#drawMarks(context, camera, painting.marked);
    }
  }

  #drawSeams(context: CanvasRenderingContext2D, camera: Camera): void {
    context.strokeStyle = cssColor(this.#theme.accent, 0.3);
    for (const { x, y, width, height } of camera.screenRects(wholeRect(camera.board))) {
      context.strokeRect(x, y, width, height);
    }
  }

  /** Of a huge board only windows are kept, so this is all that shows of the differences between them. */
  #drawDifferingSquares(context: CanvasRenderingContext2D, camera: Camera): void {
    const cells = this.cells.value;
    if (isKeptWhole(cells, camera.board)) return;
    context.strokeStyle = cssColor(MARKS.alive);
    for (const { area } of cells.differences.squares) {
      for (const { x, y, width, height } of camera.screenRects(area)) context.strokeRect(x, y, width, height);
    }
  }

  #drawMarks(context: CanvasRenderingContext2D, camera: Camera, marked: readonly Point[]): void {
    const { pixelRatio } = camera.viewport;
    context.fillStyle = cssColor(MARKS.alive);
    if (camera.cellSize < DOT.size / 2 && marked.length <= DOT.most) {
      for (const { x, y } of marked) {
        context.fillRect(x / pixelRatio - DOT.size / 2, y / pixelRatio - DOT.size / 2, DOT.size, DOT.size);
      }
    }
    if (!this.#ringed) return;
    context.strokeStyle = cssColor(MARKS.alive);
    context.lineWidth = 2;
    for (const { x, y, width, height } of camera.screenRects({ ...this.#ringed, width: 1, height: 1 })) {
      context.beginPath();
      context.arc(x + width / 2, y + height / 2, camera.cellSize + RING_GAP, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}
