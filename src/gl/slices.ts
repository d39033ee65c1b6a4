/**
 * A GPU cannot be interrupted: it finishes all that it has been given, while frames wait and a watchdog may reset it.
 * So long work goes out in slices, which are short runs of draws with a fence after each. Two are in flight at most,
 * so the GPU never idles, and yet frames and input get their turn and cancelling is quick.
 */
import { cutIntoPieces, type Rect, totalArea } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import type { Draw, GlContext } from './context.ts';
import type { Urgency } from './polling.ts';
import type { Shader } from './shader.ts';

/** How long a slice may take from being handed over to being done, its wait behind the slice before included. */
const TARGET_LATENCY_MS = 50;
/** What a draw call costs beside its fragments, in units of work. */
const WORK_PER_DRAW = 256;
/** A fast GPU would otherwise allow more small draws than the page can issue without stuttering. */
const MOST_DRAWS = 1024;

/** Learns how much of one kind of work fits in a slice on this device, by timing the slices. */
export class SliceSizer {
  workPerSlice: number;
  #best = 0;

  /** Work is counted in fragments, which a draw may weight. The default suits a few hundred operations a fragment. */
  constructor(firstGuess = 2 ** 14) {
    this.workPerSlice = firstGuess;
  }

  record(work: number, latencyMs: number): void {
    const measured = (work * TARGET_LATENCY_MS) / Math.max(latencyMs, 1);
    this.#best = Math.max(this.#best, measured);
    // A small slice measures mostly fixed delays, so it is no reason to shrink.
    if (measured < this.workPerSlice && work < this.workPerSlice / 2) return;
    // A slice that waited behind a frame looks slower than it is, so the size falls only slowly, and not too far.
    this.workPerSlice = Math.max(measured, this.workPerSlice * 0.8, this.#best / 3, 4 * WORK_PER_DRAW);
  }
}

const sharedSizers = new WeakMap<GlContext, Map<string, SliceSizer>>();

/** The one sizer of a context for some kind of work, so that a new board need not learn the device's speed again. */
export function sharedSizer(context: GlContext, kind: string, firstGuess?: number): SliceSizer {
  const sizers = sharedSizers.get(context) ?? new Map<string, SliceSizer>();
  const sizer = sizers.get(kind) ?? new SliceSizer(firstGuess);
  sharedSizers.set(context, sizers.set(kind, sizer));
  return sizer;
}

/** Hands one task's draws to the GPU. */
export class Slices {
  readonly signal: AbortSignal | undefined;
  readonly #context: GlContext;
  readonly #sizer: SliceSizer;
  readonly #onSlice: (() => void) | undefined;
  #work = 0;
  #draws = 0;
  #inFlight: Promise<void> | undefined;
  /** All the work that `draw` has handed over so far. */
  workDone = 0;
  /** The same, with what the draw calls themselves cost. */
  load = 0;

  /** `progress` is asked for the share done after each slice. */
  constructor(context: GlContext, sizer: SliceSizer, task: TaskOptions = {}, progress?: (workDone: number) => number) {
    this.#context = context;
    this.#sizer = sizer;
    this.signal = task.signal;
    this.#onSlice = progress && (() => task.onProgress?.(Math.min(1, progress(this.workDone))));
  }

  get loadPerSlice(): number {
    return this.#sizer.workPerSlice;
  }

  /** Draws as `GlContext.draw` does, in as many slices as the areas need. */
  async draw(shader: Shader, draw: Draw & { readonly areas: readonly Rect[] }, workPerFragment = 1): Promise<void> {
    this.signal?.throwIfAborted();
    for (const areas of batches(draw.areas, this.#sizer.workPerSlice / workPerFragment)) {
      const work = totalArea(areas) * workPerFragment;
      const isFull = this.#draws >= MOST_DRAWS || this.#work + work > this.#sizer.workPerSlice;
      if (isFull && this.#draws > 0) await this.waitFor(this.#inFlight);
      this.#context.draw(shader, { ...draw, areas });
      this.#work += work + WORK_PER_DRAW;
      this.#draws++;
      this.workDone += work;
      this.load += work + WORK_PER_DRAW;
    }
  }

  /** Waits until the GPU has done everything. */
  async finish(): Promise<void> {
    this.#handOver('prompt');
    await this.#inFlight;
  }

  /** Hands over what has been drawn, for the GPU to go on with, and waits for some of its earlier work. */
  async waitFor(earlierWork: Promise<unknown> | undefined): Promise<void> {
    this.#handOver('relaxed');
    await earlierWork;
    await this.#context.rightOfWay;
    this.#onSlice?.();
    this.signal?.throwIfAborted();
  }

  #handOver(urgency: Urgency): void {
    if (this.#draws === 0) return;
    const work = this.#work;
    const { clock } = this.#context;
    const start = clock();
    this.#inFlight = this.#context.finish(urgency).then(() => this.#sizer.record(work, clock() - start));
    // A cancelled task never awaits its last slice; a lost context is reported by the next call anyway.
    this.#inFlight.catch(() => {});
    this.#work = 0;
    this.#draws = 0;
  }
}

/** Groups areas, and cuts the large ones, into batches of about `limit` fragments at most. */
function* batches(areas: readonly Rect[], limit: number): Generator<readonly Rect[]> {
  // The same array again lets the drawer use the triangles that it made before.
  if (areas.length > 0 && totalArea(areas) <= limit) return yield areas;
  let batch: Rect[] = [];
  let fragments = 0;
  for (const piece of areas.flatMap((area) => cutDown(area, limit))) {
    if (batch.length > 0 && fragments + piece.width * piece.height > limit) {
      yield batch;
      batch = [];
      fragments = 0;
    }
    batch.push(piece);
    fragments += piece.width * piece.height;
  }
  if (batch.length > 0) yield batch;
}

/** Pieces are at least as high as the squares that rasterizers work in, since thinner ones leave lanes idle. */
function cutDown(area: Rect, limit: number): Rect[] {
  if (area.width * area.height <= limit) return [area];
  const leastHeight = Math.min(area.height, 64, 2 * Math.ceil(Math.sqrt(limit) / 2));
  const height = leastHeight * Math.max(1, Math.floor(limit / area.width / leastHeight));
  const width = 2 * Math.ceil(limit / height / 2);
  return cutIntoPieces(area, { width, height });
}
