import { intersect, type Point, type Rect, wrap } from '../../core/geometry.ts';
import { cssColor, THEMES } from '../../core/themes.ts';
import type { Camera } from '../../view/camera.ts';
import type { App } from '../app.ts';
import type { Drag } from './tool.ts';
import { ARROWS } from './view-keys.ts';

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
    const { keys, stage, tools } = app;
    keys.bind({
      keys: Object.keys(ARROWS).map((arrow) => `Shift+${arrow}`),
      help: 'Move the cell cursor',
      group: 'Draw',
      repeats: true,
      onPress: ({ key }) => this.#moveBy(ARROWS[key] ?? { x: 0, y: 0 }),
    });
    keys.bind({ keys: ['T'], help: 'Toggle its cell (a click)', group: 'Draw', onPress: () => this.#click() });
    keys.bind({ keys: ['D'], help: 'Begin or end a drag there', group: 'Draw', onPress: () => this.#toggleDrag() });
    stage.canvas.addEventListener('pointerdown', () => this.#hide('end'));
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
    this.#app.stage.overlay.redraw();
  }

  #finishDrag(how: 'end' | 'cancel'): void {
    const drag = this.#drag;
    this.#drag = null;
    this.#app.stage.overlay.redraw();
    void this.#app.notices.attempt(() => drag?.[how]());
  }

  /** A cursor that is hidden, or was left behind by panning, starts at the mouse or else in the middle. */
  #show(): Point {
    const { stage, pointing, escapeStack } = this.#app;
    if (this.#cell && (this.#drag || this.#placeOnScreen(this.#cell))) return this.#cell;
    if (!this.#cell) {
      this.#removers = [
        stage.overlay.add((context, camera) => this.#paint(context, camera)),
        escapeStack.push(() => this.#hide('cancel')),
      ];
    }
    this.#cell = stage.camera.value.cellAt(pointing.point ?? stage.middle);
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
    const { stage, layout } = this.#app;
    const { clearing } = layout;
    return copiesOf(cell, stage.camera.value)
      .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))
      .find((middle) => intersect({ ...middle, width: 1, height: 1 }, clearing));
  }

  #bringIntoView(cell: Point): void {
    const { stage, pointing } = this.#app;
    const { zoom, cellSize } = stage.camera.value;
    if (cellSize < LEAST_CELL_SIZE || !this.#placeOnScreen(cell)) stage.centreOn(cell, Math.max(zoom, LEAST_CELL_SIZE));
    pointing.pointAt(this.#placeOnScreen(cell) ?? null);
    stage.overlay.redraw();
  }

  async #announce(cell: Point): Promise<void> {
    const { simulation, layout } = this.#app;
    const x = wrap(cell.x, simulation.state.width);
    const y = wrap(cell.y, simulation.state.height);
    const cells = await simulation.hold(null, (engine) => engine.read({ x, y, width: 1, height: 1 }));
    layout.announce(`${x}, ${y}: ${cells.get(0, 0) ? 'alive' : 'dead'}`);
  }

  #paint(context: CanvasRenderingContext2D, camera: Camera): void {
    if (!this.#cell) return;
    context.strokeStyle = cssColor(THEMES[this.#app.stage.theme.value].accent);
    context.lineWidth = this.#drag ? 4 : 2;
    for (const { x, y, width, height } of copiesOf(this.#cell, camera)) {
      context.strokeRect(x - 2, y - 2, width + 4, height + 4);
    }
  }
}

function copiesOf(cell: Point, camera: Camera): Rect[] {
  return camera.screenRects({ ...cell, width: 1, height: 1 });
}
