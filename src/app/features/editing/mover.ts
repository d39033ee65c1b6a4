import type { Patch } from '../../../core/board.ts';
import { InputError } from '../../../core/errors.ts';
import { type Point, placeIn, type Rect, translate, wrap } from '../../../core/geometry.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { formatSize } from '../../../core/text.ts';
import type { Era } from '../../../simulation/state.ts';
import { paintFrame } from '../../../view/marks.ts';
import type { App } from '../../app.ts';
import type { Drag } from '../../input/tool.ts';
import { Clip, type Turn } from './clip.ts';
import { GhostPicture } from './ghost-picture.ts';

/** The selected cells that move, and those among them that were there first and stay. */
interface Layers {
  readonly moving: Clip;
  readonly staying: Clip;
}

/** How the last move left the selection. */
interface LastMove extends Layers {
  readonly region: Rect;
  readonly eraBefore: Era;
  readonly generation: number;
}

/**
 * Moves, turns and flips the selected cells, each time as one edit. Cells that they come down on stay alive, and are
 * left behind by the next move, unless the board has changed in between.
 */
export class Mover {
  readonly #app: App;
  /** Where the selection lay before and after each move, so that it goes along with Undo and Redo. */
  readonly #places = new WeakMap<Era, { readonly from: Rect; readonly to: Rect }>();

  #lastMove: LastMove | null = null;

  constructor(app: App) {
    this.#app = app;
    const { selection } = app.tools;
    app.simulation.subscribe(({ era }, previous) => {
      if (!selection.value || era === previous.era) return;
      const undone = era === previous.era.before ? this.#places.get(previous.era)?.from : undefined;
      const redone = era.before === previous.era ? this.#places.get(era)?.to : undefined;
      selection.value = undone ?? redone ?? selection.value;
    });
  }

  /** About the selection's middle. Rounding towards zero makes a turn and its opposite end where they began. */
  turn(turn: Turn): Promise<void> {
    if (turn === 'flipX' || turn === 'flipY') return this.#move('Flip', (from) => from, turn);
    const sideways = ({ x, y, width, height }: Rect): Rect => {
      const shift = Math.trunc((width - height) / 2);
      return { x: x + shift, y: y - shift, width: height, height: width };
    };
    return this.#move('Rotate', sideways, turn);
  }

  /** The board changes only when the drag ends. Until then a ghost shows where the cells will go. */
  drag(start: Point): Drag {
    const { simulation, tools, viewer } = this.#app;
    const region = tools.selection.value as Rect;
    let shift = { x: 0, y: 0 };
    let clip: Clip | undefined;
    let picture: GhostPicture | undefined;
    const hide = viewer.overlay.add((context, camera, theme) => {
      const place = this.#onBoard(translate(region, shift.x, shift.y));
      picture ??= clip && new GhostPicture(clip, theme);
      if (picture) picture.paint(context, camera, place, false);
      else paintFrame(context, camera, place, theme);
    });
    const showCells = ({ moving }: Layers): void => {
      clip = moving;
      viewer.overlay.redraw();
    };
    // If the cells cannot be read, the move itself will say why.
    simulation.hold(null, (_engine, task) => this.#layersOf(region, task)).then(showCells, () => undefined);
    return {
      move(cell: Point): void {
        shift = { x: cell.x - start.x, y: cell.y - start.y };
        viewer.overlay.redraw();
      },
      end: async (): Promise<void> => {
        if (shift.x === 0 && shift.y === 0) return hide();
        await this.#move('Move', (from) => translate(from, shift.x, shift.y)).finally(hide);
      },
      cancel: hide,
    };
  }

  async #move(label: string, placeAfter: (from: Rect) => Rect, turn?: Turn): Promise<void> {
    const { simulation, tools } = this.#app;
    const [from, board] = [tools.selection.value, simulation.state];
    if (!from) return;
    const to = this.#onBoard(placeAfter(from));
    if (to.width > board.width || to.height > board.height) {
      throw new InputError(
        `Turned, the selection would be ${formatSize(to)}, and not fit the ${formatSize(board)} board.`,
      );
    }
    // The cells are read within the edit, so that a running board cannot move on in between.
    const patches = (task: TaskOptions): AsyncIterable<Patch> => this.#cellsAfter(from, to, turn, task);
    // At once, so that the next key starts from here however soon it comes.
    tools.selection.value = to;
    try {
      await simulation.apply({ kind: 'stamp', patches, mode: 'or', clearFirst: from }, { label });
      this.#places.set(simulation.state.era, { from, to });
    } catch (error) {
      if (tools.selection.value === to) tools.selection.value = from;
      throw error;
    }
  }

  /** What to write once `from` has been cleared. */
  async *#cellsAfter(from: Rect, to: Rect, turn: Turn | undefined, task: TaskOptions): AsyncGenerator<Patch> {
    const { engine, era, generation } = this.#app.simulation.state;
    const layers = await this.#layersOf(from, task);
    const moving = turn ? layers.moving.turned(turn) : layers.moving;
    const covered: Point[] = [];
    (await Clip.read(engine, to, task)).forEachCell((x, y) => {
      if (!placeIn(from, { x: to.x + x, y: to.y + y }, engine)) covered.push({ x, y });
    });
    layers.staying.forEachCell((x, y) => {
      const place = placeIn(to, { x: from.x + x, y: from.y + y }, engine);
      if (place) covered.push(place);
    });
    this.#lastMove = { moving, staying: Clip.of(to, covered), region: to, eraBefore: era, generation };
    yield* layers.staying.patches(from);
    yield* moving.patches(to);
  }

  async #layersOf(region: Rect, task: TaskOptions): Promise<Layers> {
    const { engine, era, generation } = this.#app.simulation.state;
    const last = this.#lastMove;
    if (last?.region === region && last.eraBefore === era.before && last.generation === generation) return last;
    return { moving: await Clip.read(engine, region, task), staying: Clip.of(region, []) };
  }

  #onBoard(region: Rect): Rect {
    const { width, height } = this.#app.simulation.state;
    return { ...region, x: wrap(region.x, width), y: wrap(region.y, height) };
  }
}
