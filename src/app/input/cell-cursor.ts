import { type Point, wrap } from '../../core/geometry.ts';
import { Observable } from '../../core/observable.ts';
import { cssColor, type Theme } from '../../core/themes.ts';
import type { Camera } from '../../view/camera.ts';
import { ARROWS } from '../../view/steering.ts';
import type { App } from '../app.ts';
import { holdRun, type Release } from './hold-run.ts';
import type { Drag } from './tool.ts';

/** The view zooms in to this if it must, so that the cursor's cell can be seen. */
const LEAST_CELL_SIZE = 4;
const DRAG_NOTICE = 'Dragging with Shift and the arrows. D ends the drag, and Esc takes it back.';

interface KeyboardDrag {
  readonly drag: Drag;
  readonly release: Release;
  /** Unwrapped, so that the drag can cross the seam. */
  reached: Point;
}

/** The keyboard's pointer. It moves the cell that is pointed at, and clicks and drags there with the tool in hand. */
export class CellCursor {
  readonly #app: App;
  readonly #isShown = new Observable(false);
  #dragging: KeyboardDrag | null = null;

  constructor(app: App) {
    this.#app = app;
    const { commands, escapeStack, lifecycle, viewer, tools } = app;
    const onBoard = { group: 'Draw', needsFlatView: true } as const;
    commands.add({
      ...onBoard,
      label: 'Move the cell cursor',
      keys: Object.keys(ARROWS).map((arrow) => `Shift+${arrow}`),
      repeats: true,
      run: (key) => this.#moveBy(ARROWS[key] ?? { x: 0, y: 0 }),
    });
    commands.add({ ...onBoard, label: 'Toggle its cell (a click)', keys: ['T'], run: () => this.#click() });
    commands.add({ ...onBoard, label: 'Begin or end a drag there', keys: ['D'], run: () => this.#toggleDrag() });

    this.#isShown.whileSet(() => [
      viewer.overlay.add((...onto) => this.#paint(...onto)),
      viewer.pointing.cell.onChange((cell) => this.#follow(cell)),
      viewer.showsTorus.onChange(() => this.#hide('end')),
      tools.current.onChange(() => this.#finishDrag('end')),
      escapeStack.push(() => this.#hide('cancel')),
    ]);
    viewer.canvas.addEventListener('pointerdown', () => this.#hide('end'));
    // A drag that outlived a press of Start or of a scene would hold the new run still.
    addEventListener('pointerdown', () => this.#finishDrag('end'), { signal: lifecycle.signal });
  }

  async #moveBy(step: Point): Promise<void> {
    const from = this.#dragging?.reached ?? this.#show();
    const cell = { x: from.x + step.x, y: from.y + step.y };
    if (this.#dragging) {
      this.#dragging.reached = cell;
      this.#dragging.drag.move(cell);
    }
    this.#standOn(cell);
    await this.#announce(cell);
  }

  async #click(): Promise<void> {
    const cell = this.#show();
    await this.#app.tools.current.value.click?.(cell, 'keyboard');
    await this.#announce(cell);
  }

  #toggleDrag(): void {
    if (this.#dragging) {
      this.#finishDrag('end');
      return;
    }
    const { notices, simulation, tools, viewer } = this.#app;
    const cell = this.#show();
    const drag = tools.current.value.drag?.(cell);
    if (!drag) return;
    this.#dragging = { drag, release: holdRun(simulation), reached: cell };
    drag.move(cell);
    viewer.overlay.redraw();
    notices.show(DRAG_NOTICE);
  }

  #finishDrag(how: 'end' | 'cancel'): void {
    if (!this.#dragging) return;
    const { drag, release } = this.#dragging;
    this.#dragging = null;
    this.#app.notices.dismiss(DRAG_NOTICE);
    this.#app.viewer.overlay.redraw();
    void this.#app.notices.attempt(() => release(() => drag[how]?.()));
  }

  /** Only keys draw a drag out. If the mouse or a jump of the view takes the cursor away, the drag ends where it was. */
  #follow(cell: Point | null): void {
    const reached = this.#dragging && this.#onBoard(this.#dragging.reached);
    if (reached?.x !== cell?.x || reached?.y !== cell?.y) this.#finishDrag('end');
    // A cursor that the view has left behind must show where the next key will act.
    this.#app.viewer.pointing.ensureCell();
    this.#app.viewer.overlay.redraw();
  }

  #show(): Point {
    const cell = this.#app.viewer.pointing.ensureCell();
    this.#standOn(cell);
    this.#isShown.value = true;
    return cell;
  }

  #hide(how: 'end' | 'cancel'): void {
    this.#finishDrag(how);
    this.#isShown.value = false;
  }

  #standOn(cell: Point): void {
    const { viewer } = this.#app;
    const { zoom, cellSize } = viewer.camera.value;
    viewer.pointing.pin(cell);
    if (cellSize < LEAST_CELL_SIZE || !viewer.pointing.placeOf(cell)) {
      viewer.centreOn(cell, Math.max(zoom, LEAST_CELL_SIZE));
    }
  }

  #onBoard({ x, y }: Point): Point {
    const { width, height } = this.#app.simulation.state;
    return { x: wrap(x, width), y: wrap(y, height) };
  }

  async #announce(cell: Point): Promise<void> {
    const { simulation, layout } = this.#app;
    const { x, y } = this.#onBoard(cell);
    const cells = await simulation.hold(null, (engine) => engine.read({ x, y, width: 1, height: 1 }));
    layout.announce(`${x}, ${y}: ${cells.get(0, 0) ? 'alive' : 'dead'}`);
  }

  #paint(context: CanvasRenderingContext2D, camera: Camera, theme: Theme): void {
    const cell = this.#app.viewer.pointing.cell.value;
    if (!cell) return;
    context.strokeStyle = cssColor(theme.accent);
    context.lineWidth = this.#dragging ? 4 : 2;
    for (const { x, y, width, height } of camera.screenRects({ ...cell, width: 1, height: 1 })) {
      context.strokeRect(x - 2, y - 2, width + 4, height + 4);
    }
  }
}
