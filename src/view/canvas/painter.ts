import { intersect, translate, wholeRect } from '../../core/geometry.ts';
import { TaskQueue } from '../../core/task.ts';
import type { CpuBoard } from '../../engines/cpu/board-cells.ts';
import { type Fade, fadeFrom } from '../fading.ts';
import { GLOW_LEVEL, OVERVIEW_LEVEL, type SampleWindow } from '../samples.ts';
import type { Subject } from '../subject.ts';
import { type Moment, needsTraces, type Traces } from '../traces.ts';
import { gather, type Samples, WHOLE_SHARE } from './gather.ts';
import { momentOf, type Overview } from './overview.ts';
import { GLOWS, Palette } from './palette.ts';
import { createTraces, type TraceSheet, tracerOf } from './trace.ts';

export type CountedSubject = Subject<CpuBoard, Overview>;

/** A window's samples in colour, row by row. */
export interface PaintedSamples {
  readonly colors: Int32Array;
  readonly window: SampleWindow;
}

interface Gathered {
  readonly samples: Samples;
  readonly overview: Overview;
  readonly place: string;
  readonly state: string;
  readonly generation: number;
  /** Null while the overview that they are taken from is empty. */
  readonly moment: Moment | null;
  readonly at: number;
}

/** Gathers a window's samples and colours them, each only when what it depends on has changed. */
export class SamplePainter {
  /** Whether the last painting still had some of an earlier generation in it. */
  isFading = false;
  /**
   * Set it whenever the board is shown anew. Until then a run keeps its samples, since counting them again for each
   * frame of a pan would have to wait for the engine's threads.
   */
  isDue = true;
  readonly #queue = new TaskQueue();
  #traces: Traces<TraceSheet> | undefined;
  #gathered: Gathered | undefined;
  #painted: (PaintedSamples & { samples: Samples; look: string; at: number }) | undefined;

  /** A new painter, which goes on from this one's ages and trails. */
  branch(): SamplePainter {
    const branch = new SamplePainter();
    branch.#traces = this.#traces && createTraces(this.#traces);
    return branch;
  }

  paint(subject: CountedSubject, window: SampleWindow): Promise<PaintedSamples> {
    return this.#queue.run(async () => this.#paint(subject, window, await this.#follow(subject, window)));
  }

  /** Brings the samples and their traces up to date, without colouring them. */
  async follow(subject: CountedSubject, window: SampleWindow): Promise<void> {
    await this.#queue.run(() => this.#follow(subject, window));
  }

  async #follow(subject: CountedSubject, window: SampleWindow): Promise<Gathered> {
    const { engine, overview, lineage, display } = subject;
    if (this.#gathered?.overview !== overview) this.#gathered = this.#painted = undefined;
    const gathered = await this.#gather(subject, window);
    this.#gathered = gathered;
    this.#traces = needsTraces(display) ? (this.#traces ?? createTraces()) : undefined;
    if (this.#traces && gathered.moment) {
      const look = { ...gathered.moment, lineage, board: engine, window };
      this.#traces.follow(look, tracerOf(gathered.samples.live, look));
    }
    return gathered;
  }

  #paint(subject: CountedSubject, window: SampleWindow, gathered: Gathered): PaintedSamples {
    const { samples } = gathered;
    const look = JSON.stringify([subject.display, window.level > 0 && subject.overview.version, this.#traces?.version]);
    const earlier = this.#painted;
    if (earlier?.samples === samples && earlier.look === look && !this.isFading) return earlier;

    const traces = this.#traces?.sheetFor(subject.lineage, window)?.values;
    const painted = { colors: color(subject, window, samples, traces), window };
    const fade = earlier && fadeFrom(earlier, subject, window, gathered.at);
    if (fade) blend(painted, earlier, fade);
    this.isFading = Boolean(fade);
    this.#painted = { ...painted, samples, look, at: performance.now() };
    return this.#painted;
  }

  async #gather({ engine, overview, display, isRunning }: CountedSubject, window: SampleWindow): Promise<Gathered> {
    const { cells, rule } = engine;
    const isFine = window.level < OVERVIEW_LEVEL;
    const withChanges = isFine && display.coloring === 'changes';
    const withActivity = display.coloring === 'activity';
    const place = JSON.stringify([window, display.coloring]);
    const state = JSON.stringify(isFine ? [cells.revision, withActivity && rule.name] : overview.version);

    const moment = isFine ? momentOf(engine) : overview.moment;
    if (this.#gathered?.place === place) {
      // A board may go on by generations without changing.
      if (this.#gathered.state === state) return { ...this.#gathered, moment };
      // Births and deaths need the generation before, which is there only at the end of a run's batch. Until then the
      // old samples stay, or their colours would blink off.
      const isMidBatch = engine.generation !== this.#gathered.generation && !cells.holdsGenerationBefore;
      const canWait = isFine && isRunning && (!this.isDue || (withChanges && isMidBatch));
      if (canWait) return this.#gathered;
    }
    this.isDue = false;
    const { generation } = engine;
    const samples = await gather({ engine, overview, window, withChanges, withActivity });
    return { samples, overview, place, state, generation, moment, at: performance.now() };
  }
}

function color(
  { display, overview }: CountedSubject,
  window: SampleWindow,
  samples: Samples,
  traces?: Uint16Array,
): Int32Array {
  const hasContrast = display.hasAutoContrast && window.level > 0 && overview.version > 0;
  const palette = new Palette(display, window.level, hasContrast ? overview.live.densities : null, traces);
  const { live, marked, died } = samples;
  const colors = new Int32Array(live.length);
  for (let index = 0; index < live.length; index++) {
    colors[index] = palette.pixelOf(index, live[index] ?? 0, marked?.[index] ?? 0, died?.[index] ?? 0, GLOWS.none);
  }
  if (hasContrast && window.level >= GLOW_LEVEL) addGlow(colors, window, samples, palette);
  return colors;
}

/**
 * Makes a lone pattern visible: a live sample with at most two live neighbours is brightened, and an empty one next to
 * one or two glows faintly. The edge of a soup has too many live neighbours for either. No pixel shows a window's rim.
 */
function addGlow(colors: Int32Array, { width, height }: SampleWindow, samples: Samples, palette: Palette): void {
  const { live, marked, died } = samples;
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const liveInColumn = (index: number): number =>
    Math.min(live[index - width] ?? 0, 1) + Math.min(live[index] ?? 0, 1) + Math.min(live[index + width] ?? 0, 1);
  const sumAround = (shares: Uint16Array | undefined, index: number): number =>
    shares
      ? Math.min(
          around.reduce((sum, offset) => sum + (shares[index + offset] ?? 0), 0),
          WHOLE_SHARE,
        )
      : 0;

  for (let y = 1; y < height - 1; y++) {
    let left = 0;
    let middle = liveInColumn(y * width);
    let right = liveInColumn(y * width + 1);
    for (let index = y * width + 1; index < (y + 1) * width - 1; index++) {
      left = middle;
      middle = right;
      right = liveInColumn(index + 1);
      const own = live[index] ?? 0;
      const neighbours = left + middle + right - Math.min(own, 1);
      if (neighbours > 2 || own + neighbours === 0 || (live[index - 1] && live[index + 1])) continue;
      colors[index] =
        own > 0
          ? palette.pixelOf(index, own, marked?.[index] ?? 0, died?.[index] ?? 0, GLOWS.lone)
          : palette.pixelOf(
              index,
              sumAround(live, index),
              sumAround(marked, index),
              sumAround(died, index),
              GLOWS.halo,
            );
    }
  }
}

/** Lets some of the earlier painting stay in the new one, where their windows overlap. */
function blend(painted: PaintedSamples, earlier: PaintedSamples, { shift, persistence }: Fade): void {
  const overlap = intersect(wholeRect(painted.window), translate(wholeRect(earlier.window), -shift.x, -shift.y));
  if (!overlap) return;
  const [now, before] = [new Uint8Array(painted.colors.buffer), new Uint8Array(earlier.colors.buffer)];
  for (let y = overlap.y; y < overlap.y + overlap.height; y++) {
    const start = y * painted.window.width + overlap.x;
    const toEarlier = (y + shift.y) * earlier.window.width + overlap.x + shift.x - start;
    for (let index = start; index < start + overlap.width; index++) {
      if (painted.colors[index] === earlier.colors[index + toEarlier]) continue;
      for (let byte = 4 * index; byte < 4 * index + 3; byte++) {
        const channel = now[byte] ?? 0;
        // This rounds towards the new colour. Otherwise, with eight bits a channel, a trace of the old would never go.
        now[byte] = channel + Math.trunc(((before[byte + 4 * toEarlier] ?? 0) - channel) * persistence);
      }
    }
  }
}
