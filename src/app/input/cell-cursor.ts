import { intersect, type Point, type Rect, wrap } from '../../core/geometry.ts';
import { cssColor, type Theme } from '../../core/themes.ts';
import type { Camera } from '../../view/camera.ts';
import { ARROWS } from '../../view/steering.ts';
import type { App } from '../app.ts';
import type { Drag } from './tool.ts';

/** The view zooms in to this if it must, so that the cursor's cell can be seen. */
const LEAST_CELL_SIZE = 4;

/** The keyboard's pointer: it stands on one cell, and clicks and drags with the tool in hand. */
export class CellCursor {
  readonly #app: App;
  /** Unwrapped, so that a drag can cross the seam. Null while the cursor is hidden. */
  #cell: Point | null = null;
  #removers: (() => void)[] = [];
  #drag: Drag | null = null;

  constructor(app: App) {
    this.#app = app;
    const { commands, viewer, tools } = app;
    commands.add({
      label: 'Move the cell cursor',
      keys: Object.keys(ARROWS).map((arrow) => `Shift+${arrow}`),
      group: 'Draw',
      repeats: true,
      run: (key) => this.#moveBy(ARROWS[key] ?? { x: 0, y: 0 }),
    });
    commands.add({ label: 'Toggle its cell (a click)', keys: ['T'], group: 'Draw', run: () => this.#click() });
    commands.add({ label: 'Begin or end a drag there', keys: ['D'], group: 'Draw', run: () => this.#toggleDrag() });
    viewer.canvas.addEventListener('pointerdown', () => this.#hide('end'));
    tools.current.onChange(() => this.#finishDrag('end'));
  }

  async #moveBy(step: Point): Promise<void> {
    const from = this.#show();
    this.#cell = { x: from.x + step.x, y: from.y + step.y };
    this.#drag?.move(this.#cell);
    this.#bringIntoView(this.#cell);
    await this.#announce(this.#cell);
  }

  async #click(): Promise<void> {
    const cell = this.#show();
    await this.#app.tools.current.value.click?.(cell, 'keyboard');
    await this.#announce(cell);
  }

  #toggleDrag(): void {
    if (this.#drag) {
      this.#finishDrag('end');
      return;
    }
    const cell = this.#show();
    this.#drag = this.#app.tools.current.value.drag?.(cell) ?? null;
    this.#drag?.move(cell);
    this.#app.viewer.overlay.redraw();
  }

  #finishDrag(how: 'end' | 'cancel'): void {
    const drag = this.#drag;
    this.#drag = null;
    this.#app.viewer.overlay.redraw();
    void this.#app.notices.attempt(() => drag?.[how]?.());
  }

  /** A cursor that is hidden, or was left behind by panning, starts at the mouse or else in the middle. */
  #show(): Point {
    const { viewer, escapeStack } = this.#app;
    if (this.#cell && (this.#drag || this.#placeOnScreen(this.#cell))) return this.#cell;
    if (!this.#cell) {
      this.#removers = [
        viewer.overlay.add((...onto) => this.#paint(...onto)),
        escapeStack.push(() => this.#hide('cancel')),
      ];
    }
    this.#cell = viewer.camera.value.cellAt(viewer.pointing.point ?? viewer.middle);
    this.#bringIntoView(this.#cell);
    return this.#cell;
  }

  #hide(how: 'end' | 'cancel'): void {
    this.#finishDrag(how);
    this.#cell = null;
    for (const remove of this.#removers.splice(0)) remove();
  }

  /** The middle of a copy of the cell that nothing covers. */
  #placeOnScreen(cell: Point): Point | undefined {
    const { viewer } = this.#app;
    const clearing = viewer.clearing();
    return copiesOf(cell, viewer.camera.value)
      .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))
      .find((middle) => intersect({ ...middle, width: 1, height: 1 }, clearing));
  }

  #bringIntoView(cell: Point): void {
    const { viewer } = this.#app;
    const { zoom, cellSize } = viewer.camera.value;
    if (cellSize < LEAST_CELL_SIZE || !this.#placeOnScreen(cell))
      viewer.centreOn(cell, Math.max(zoom, LEAST_CELL_SIZE));
    viewer.pointing.pointAt(this.#placeOnScreen(cell) ?? null);
    viewer.overlay.redraw();
  }

  async #announce(cell: Point): Promise<void> {
    const { simulation, layout } = this.#app;
    const x = wrap(cell.x, simulation.state.width);
    const y = wrap(cell.y, simulation.state.height);
    const cells = await simulation.hold(null, (engine) => engine.read({ x, y, width: 1, height: 1 }));
    layout.announce(`${x}, ${y}: ${cells.get(0, 0) ? 'alive' : 'dead'}`);
  }

  #paint(context: CanvasRenderingContext2D, camera: Camera, theme: Theme): void {
    if (!this.#cell) return;
    context.strokeStyle = cssColor(theme.accent);
    context.lineWidth = this.#drag ? 4 : 2;
    for (const { x, y, width, height } of copiesOf(this.#cell, camera)) {
      context.strokeRect(x - 2, y - 2, width + 4, height + 4);
    }
  }
}

function copiesOf(cell: Point, camera: Camera): Rect[] {
  return camera.screenRects({ ...cell, width: 1, height: 1 });
}
