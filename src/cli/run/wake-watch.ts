import { describeWake, WakeDetector } from '../../analysis/wake/detector.ts';
import { BAND_HEIGHT } from '../../core/board.ts';
import { MAX_SIDE } from '../../core/checks.ts';
import type { Engine } from '../../core/engine.ts';
import { InputError } from '../../core/errors.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { cutIntoLivingPieces } from '../../core/pieces.ts';
import { fillsEmptySpace } from '../../core/rule.ts';
import { isSparse } from '../../core/sparse.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { report } from '../terminal.ts';

const COUNTED_PIECE = { width: 2 ** 14, height: BAND_HEIGHT };

/** Cells outside the region of `--on-plane` would go unwatched, and silence would pass for an all-clear. */
export async function checkPlaneRegion(engine: Engine, region: Rect): Promise<void> {
  // Under such a rule, the space round the pattern may be alive.
  if (fillsEmptySpace(engine.rule)) return;
  const outside = isSparse(engine)
    ? await countCells(engine, restOfTorus(region, engine))
    : (await engine.population()) - (await countCells(engine, [region]));
  if (outside === 0) return;
  throw new InputError(
    `--on-plane leaves out ${formatCount(outside)} of the live cells. If the pattern crosses no edge, give the whole ` +
      `board: 0,0,${engine.width},${engine.height}.`,
  );
}

async function countCells(engine: Engine, regions: readonly Rect[]): Promise<number> {
  let count = 0;
  for (const region of regions) {
    for (const piece of await cutIntoLivingPieces(engine, region, COUNTED_PIECE)) {
      count += (await engine.read(piece)).population();
    }
  }
  return count;
}

/** The rows that a region leaves out, and the rest of its own. */
function restOfTorus({ x, y, width, height }: Rect, torus: Size): Rect[] {
  return [
    { x, y: y + height, width: torus.width, height: torus.height - height },
    { x: x + width, y, width: torus.width - width, height },
  ];
}

/** Warns, once, when a pattern from the plane has come round its torus. */
export class WakeWatch {
  readonly #engine: Engine;
  readonly #detector: WakeDetector;
  readonly #lastGeneration: number;
  /** Where the detector has seen the pattern, and when. */
  readonly #sightings: { readonly generation: number; readonly box: Rect }[] = [];

  /** `within` holds the whole pattern in one piece. */
  static async start(engine: Engine, within: Rect, lastGeneration: number): Promise<WakeWatch> {
    return new WakeWatch(engine, await WakeDetector.start(engine, { within }), lastGeneration);
  }

  private constructor(engine: Engine, detector: WakeDetector, lastGeneration: number) {
    this.#engine = engine;
    this.#detector = detector;
    this.#lastGeneration = lastGeneration;
    this.#noteSighting();
  }

  /** The most generations that may pass before `check` is called. */
  get longestLeg(): number {
    return this.#detector.planBatch(this.#engine.generation);
  }

  async check({ signal }: TaskOptions): Promise<void> {
    if (this.#detector.hasComeRound) return;
    if (await this.#detector.afterBatch(this.#engine, { signal })) this.#warn();
    else this.#noteSighting();
  }

  /** A region in which a later run can take up the watch at `generation`; none if there is nothing left to warn of. */
  regionAt(generation: number): Rect | undefined {
    const { lastExact } = this.#detector;
    const sighting = this.#sightings.findLast((each) => each.generation <= generation);
    if (!sighting || generation > lastExact || lastExact >= this.#lastGeneration) return undefined;
    const { x, y, width, height } = sighting.box;
    const spread = generation - sighting.generation;
    return { x: x - spread, y: y - spread, width: width + 2 * spread, height: height + 2 * spread };
  }

  #noteSighting(): void {
    const { box } = this.#detector;
    if (box && box !== this.#sightings.at(-1)?.box) this.#sightings.push({ generation: this.#engine.generation, box });
  }

  #warn(): void {
    const { lastExact } = this.#detector;
    // No pattern spreads faster than a cell a generation on each side.
    const growth = 2 * (this.#lastGeneration - lastExact);
    const [width, height] = [this.#engine.width + growth, this.#engine.height + growth];
    const example = Math.max(width, height) > MAX_SIDE ? '' : `: ${width}x${height} has room for the whole run`;
    report('warning', `${describeWake(this.#engine, lastExact)} For a larger board, start over with --size${example}.`);
  }
}
