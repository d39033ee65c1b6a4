import { isSameSize, type Point, placeIn, type Rect, type Size, wholeRect, wrap } from '../../../core/geometry.ts';
import type { Observable } from '../../../core/observable.ts';
import { paintFrame } from '../../../view/marks.ts';
import type { App } from '../../app.ts';
import type { Drag, Tool } from '../../input/tool.ts';
import { Mover } from './mover.ts';

/** The selected rectangle, which starts on the board and may run over its edges, and the tool that draws it. */
export class Selection {
  readonly region: Observable<Rect | null>;
  readonly mover: Mover;
  readonly tool: Tool = {
    cursor: 'crosshair',
    hint: { mouse: 'Drag to select, or to move the selection', touch: 'Drag to select or move' },
    worksFromAfar: true,
    click: () => this.drop(),
    drag: (start) => (this.#isHandle(start) ? this.mover.drag(start) : this.#drag(start)),
  };

  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
    this.region = app.tools.selection;
    this.mover = new Mover(app);
    this.region.whileSet((region) => [
      app.viewer.overlay.add((context, camera, theme) => paintFrame(context, camera, region, theme)),
      app.escapeStack.push(() => this.drop()),
    ]);
    app.simulation.track(({ width, height }) => `${width}x${height}`).onChange(() => this.drop());
    // The hand only moves the view, as one does to see the rest of a selection.
    app.tools.current.onChange((tool) => {
      if (tool !== this.tool && tool !== app.tools.hand) this.drop();
    });
  }

  /** Whether something is selected, or the Select tool is in hand. */
  get isInUse(): boolean {
    return this.region.value !== null || this.#app.tools.current.value === this.tool;
  }

  selectAll(): void {
    this.region.value = wholeRect(this.#app.simulation.state);
  }

  drop(): void {
    this.region.value = null;
  }

  /** A selection of the whole board is not dragged along, or there would be nowhere to start another. */
  #isHandle(cell: Point): boolean {
    const [region, board] = [this.region.value, this.#app.simulation.state];
    return region !== null && !isSameSize(region, board) && placeIn(region, cell, board) !== null;
  }

  #drag(start: Point): Drag {
    const before = this.region.value;
    const move = (cell: Point): void => {
      this.region.value = spanBetween(start, cell, this.#app.simulation.state);
    };
    move(start);
    return { move, cancel: () => (this.region.value = before) };
  }
}

/** From one corner towards the other, stopping before it would lap the torus. */
function spanBetween(start: Point, end: Point, board: Size): Rect {
  const width = Math.min(Math.abs(end.x - start.x) + 1, board.width);
  const height = Math.min(Math.abs(end.y - start.y) + 1, board.height);
  return {
    x: wrap(end.x < start.x ? start.x - width + 1 : start.x, board.width),
    y: wrap(end.y < start.y ? start.y - height + 1 : start.y, board.height),
    width,
    height,
  };
}
