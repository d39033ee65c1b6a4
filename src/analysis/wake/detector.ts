/**
 * Notices that a pattern from the infinite plane has come round its torus, on any engine.
 *
 * The torus runs the pattern exactly as the plane does while two empty columns and two empty rows part the pattern from
 * its own far side, wherever it has drifted to. Nothing travels faster than a cell a generation, so a gap of N cells
 * lasts for at least N/2 generations. Only then does the detector look at the board and measure the gap again.
 */
import type { Engine } from '../../core/engine.ts';
import { type Point, type Rect, type Size, translate, wholeRect, wrap } from '../../core/geometry.ts';
import { hashBands } from '../../core/hash.ts';
import { fillsEmptySpace } from '../../core/rule.ts';
import { isSparse } from '../../core/sparse.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount, formatSize } from '../../core/text.ts';
import { type Recurrence, SeenHashes } from '../settling/seen-hashes.ts';
import { findLiveBox } from './live-box.ts';

/** A look searches as far as light has gone since the last, so on a huge board several near ones cost less than one far. */
const MOST_GENERATIONS_BETWEEN_LOOKS = 2048;
const REMEMBERED_LOOKS = 1024;
/** A box of up to this many cells is read, so that a spaceship is known again wherever it has got to. */
const MOST_CELLS_TO_READ = 2 ** 18;

interface Look {
  readonly generation: number;
  /** Round the live cells, and in one piece even where it wraps. Null if there were none. */
  readonly box: Rect | null;
}

export interface WakeOptions extends TaskOptions {
  /** A region that holds the whole pattern in one piece, and may wrap. The board within its edges if left out. */
  readonly within?: Rect;
}

/**
 * Follows one unbroken run; after an edit or a longer batch, start a new one. Whoever runs the board asks `planBatch` how far
 * to go, steps at most that far and calls `afterBatch`.
 */
export class WakeDetector {
  readonly torus: Size;
  readonly #seen = new SeenHashes(REMEMBERED_LOOKS);
  readonly #seenOutlines = new SeenHashes(REMEMBERED_LOOKS);
  #suspect: { readonly outline: string; readonly until: number } | null = null;
  #looks: Look[] = [];
  /** With how far the pattern moves in each cycle. */
  #cycle: (Recurrence & Point) | null = null;
  #lastExact = 0;
  #hasComeRound = false;

  /** Takes the board that the engine holds now for a pattern on the plane. */
  static async start(engine: Engine, { within = wholeRect(engine), signal }: WakeOptions = {}): Promise<WakeDetector> {
    const detector = new WakeDetector(engine);
    detector.#noteBox(await findLiveBox(engine, within, { signal }), engine);
    return detector;
  }

  private constructor({ width, height }: Size) {
    this.torus = { width, height };
  }

  /** Whether the run has gone past `lastExact`, which is then final. */
  get hasComeRound(): boolean {
    return this.#hasComeRound;
  }

  /** The last generation that is certain to equal the plane's; Infinity once the pattern has died or repeats. */
  get lastExact(): number {
    return this.#lastExact;
  }

  /** The box round the pattern at the last look, which is at `lastExact` if it has come round. Null without life. */
  get box(): Rect | null {
    return this.#looks.at(-1)?.box ?? null;
  }

  /** The box at the last look up to a generation, or up to its like in the first cycle if the pattern repeats. */
  boxNear(generation: number): Rect | null {
    const { first, again, x, y } = this.#cycle ?? { first: 0, again: Number.POSITIVE_INFINITY, x: 0, y: 0 };
    const like = generation < again ? generation : first + ((generation - first) % (again - first));
    const cycles = (generation - like) / (again - first);
    const { width, height } = this.torus;
    const box = this.#looks.findLast((look) => look.generation <= like)?.box;
    return box ? translate(box, ((cycles % width) * x) % width, ((cycles % height) * y) % height) : null;
  }

  /** The most generations that the batch from `generation` may run. */
  planBatch(generation: number): number {
    return this.#hasComeRound ? Number.POSITIVE_INFINITY : Math.max(this.#lastExact - generation, 1);
  }

  /** Looks at the board if that is due, and says whether the pattern has come round. */
  async afterBatch(engine: Engine, { signal }: TaskOptions = {}): Promise<boolean> {
    if (engine.generation > this.#lastExact) this.#hasComeRound = true;
    else if (engine.generation === this.#lastExact) await this.#look(engine, { signal });
    return this.#hasComeRound;
  }

  async #look(engine: Engine, task: TaskOptions): Promise<void> {
    const last = this.#looks.at(-1);
    if (!last?.box || last.generation === engine.generation) return;
    const reach = widen(last.box, engine.generation - last.generation);
    // Where empty space comes alive, the live cells do not show how far the pattern has spread.
    if (fillsEmptySpace(engine.rule)) return this.#noteBox(reach, engine);
    const box = await findLiveBox(engine, reach, task);
    const state = box && (await this.#stateOf(engine, box, task));
    this.#noteBox(box, engine);
    // A pattern that is back as it was, in one piece, will only do again what it has done without coming round.
    const recurrence = state && this.#seen.add(engine.generation, state);
    const before = recurrence && this.#looks.find((look) => look.generation === recurrence.first)?.box;
    if (!recurrence || !box) return;
    // A look that has been forgotten no longer tells how far the pattern moved.
    if (!before && box.width * box.height <= MOST_CELLS_TO_READ) return;
    const from = before || box;
    this.#cycle = { ...recurrence, x: wrap(box.x - from.x, engine.width), y: wrap(box.y - from.y, engine.height) };
    this.#lastExact = Number.POSITIVE_INFINITY;
  }

  /** Null if it is not worth a hash. */
  async #stateOf(engine: Engine, box: Rect, task: TaskOptions): Promise<string | null> {
    if (box.width * box.height <= MOST_CELLS_TO_READ) return hashBands([{ x: 0, y: 0, cells: await engine.read(box) }]);
    const place = `${wrap(box.x, engine.width)},${wrap(box.y, engine.height)}`;
    if (isSparse(engine) && !this.#isSuspect(engine.generation, `${await engine.population(task)} ${place}`))
      return null;
    return `${await engine.hash(task)} ${place}`;
  }

  /**
   * A tree is far quicker to count than to hash. So one population and place that has come twice is watched for, and
   * only boards that have it are hashed. If it does not come again as soon, another takes its turn.
   */
  #isSuspect(generation: number, outline: string): boolean {
    const seen = this.#seenOutlines.add(generation, outline);
    const isOver = !this.#suspect || generation > this.#suspect.until || outline === this.#suspect.outline;
    if (seen && isOver) this.#suspect = { outline, until: 2 * seen.again - seen.first };
    return outline === this.#suspect?.outline;
  }

  #noteBox(box: Rect | null, engine: Engine): void {
    const { generation } = engine;
    if (this.#looks.length >= REMEMBERED_LOOKS) this.#looks = this.#looks.filter((_, index) => index % 2 === 0);
    this.#looks.push({ generation, box });
    this.#lastExact = generation + (box ? safeGenerations(box, engine) : Number.POSITIVE_INFINITY);
  }
}

/** The sentence with which the page and the command warn of a pattern that has come round. */
export function describeWake(torus: Size, lastExact: number): string {
  return (
    `The pattern has come round the ${formatSize(torus)} torus, ` +
    `so after generation ${formatCount(lastExact)} it may differ from the same pattern on the infinite plane.`
  );
}

function safeGenerations(box: Size, engine: Engine): number {
  const safe = Math.floor(Math.min(engine.width - box.width, engine.height - box.height) / 2);
  // A power of two is one leap of HashLife, and divides the period of most machines.
  if (isSparse(engine) && safe > 0) return 2 ** Math.floor(Math.log2(safe));
  return Math.min(safe, MOST_GENERATIONS_BETWEEN_LOOKS);
}

/** Unlike `withMargin`, this keeps the box's place when it grows to a whole lap: that place says where the far sides meet. */
function widen({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
