import { intersect, type Point, type Rect, wrap } from '../core/geometry.ts';
import { Observable } from '../core/observable.ts';
import { type Camera, middleOf } from './camera.ts';

/**
 * The one cell at which the user points. The keyboard's cursor, the ghost and the explanation all stand on it, so they
 * cannot part company.
 *
 * A click, a drag or a key pins it to a cell, where it stays while the view moves. A pointer that passes over the board
 * only borrows it, and gives it back on leaving: the way to a button moves nothing.
 */
export class Pointing {
  /** Wrapped onto the board. Null while no pointer is over the board and no pinned cell is in sight. */
  readonly cell = new Observable<Point | null>(null);

  readonly #camera: Observable<Camera>;
  readonly #clearing: () => Rect;
  #hovered: Point | null = null;
  #pinned: Point | null = null;

  /** While `isFlying`, a pinned cell may be out of sight, since the flight may be on its way there. */
  constructor(camera: Observable<Camera>, clearing: () => Rect, isFlying = new Observable(false)) {
    this.#camera = camera;
    this.#clearing = clearing;
    // Otherwise the next key would act on a cell that cannot be seen.
    const unpinIfHidden = (): void => {
      const [pinned, { board }] = [this.#pinned, camera.value];
      const isOnBoard = pinned && pinned.x < board.width && pinned.y < board.height;
      if (!isOnBoard || !(isFlying.value || this.placeOf(pinned))) this.#pinned = null;
      this.#update();
    };
    camera.onChange(unpinIfHidden);
    isFlying.onChange(unpinIfHidden);
  }

  /** Where the cell is on the screen, in CSS pixels. */
  get point(): Point | null {
    return this.#hovered ?? (this.#pinned && this.placeOf(this.#pinned));
  }

  /** Says where on the screen a pointer is, or with null that it has left. */
  hover(point: Point | null): void {
    this.#hovered = point;
    this.#update();
  }

  /** The cell may lie off the board. It is the one pointed at until a pointer moves. */
  pin(cell: Point): void {
    const { width, height } = this.#camera.value.board;
    this.#pinned = { x: wrap(cell.x, width), y: wrap(cell.y, height) };
    this.hover(null);
  }

  /** The cell pointed at. If there is none, it first pins the one in the middle of the clearing. */
  ensureCell(): Point {
    if (this.cell.value) return this.cell.value;
    const middle = this.#camera.value.cellAt(middleOf(this.#clearing()));
    this.pin(middle);
    return middle;
  }

  /** The middle of the cell on the screen, or null if controls or the window's edge hide every copy of it. */
  placeOf(cell: Point): Point | null {
    const camera = this.#camera.value;
    const clearing = this.#clearing();
    const { x, y } = camera.copyNearest(cell, camera.planeCellAt(middleOf(clearing)));
    const place = camera.toScreen({ x: x + 0.5, y: y + 0.5 });
    return intersect({ ...place, width: 1, height: 1 }, clearing) && place;
  }

  #update(): void {
    const cell = this.#hovered ? this.#camera.value.cellAt(this.#hovered) : this.#pinned;
    if (cell?.x !== this.cell.value?.x || cell?.y !== this.cell.value?.y) this.cell.value = cell;
  }
}
