import type { Engine, Turnover } from '../../core/engine.ts';
import { InputError } from '../../core/errors.ts';
import type { Rect } from '../../core/geometry.ts';
import { Breather, stageOf, type TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { type FrameSource, pixelFrames } from '../../formats/pictures/frames.ts';
import { encodeGifFrames } from '../../formats/pictures/gif.ts';
import type { PicturePlan } from '../../formats/pictures/plan.ts';
import type { HeadlessPage } from '../browser/page.ts';
import { messageAbout } from '../failure.ts';
import { OutputFile, writeWhole } from '../files/output.ts';
import { withProgress } from '../terminal.ts';
import { numberedName, type OutputPlan } from './outputs.ts';
import type { RunPlan } from './plan.ts';

/** Advances the engine and writes all outputs. Returns the seconds spent stepping. Only a WebM needs the `page`. */
export async function execute(engine: Engine, { generations, outputs }: RunPlan, page?: HeadlessPage): Promise<number> {
  const { animation, csv } = outputs;
  const log = csv === undefined ? undefined : new OutputFile(csv);
  // The first row has no births or deaths, since nothing is known of the generation before it.
  log?.write(`generation,population,births,deaths\n${engine.generation},${await engine.population()},,\n`);
  const stepper = new RecordingStepper(engine, generations, outputs, log);
  await withProgress(`Running ${formatCount(generations)} generations`, async (task) => {
    await stepper.writeNumbered();
    if (!animation) return stepper.step(generations, task);
    const { name, plan } = animation;
    const frames = pixelFrames(stepper, plan, task);
    const isVideo = plan.format === 'webm' && page;
    return writeWhole(name, isVideo ? encodeInPage(page, frames, plan) : encodeGifFrames(frames, plan, task));
  });
  log?.finish();
  await writeStills(engine, outputs);
  return stepper.seconds;
}

/** The run may have taken hours, so a file that fails does not keep the others from being written. */
async function writeStills(engine: Engine, { stills }: OutputPlan): Promise<void> {
  const refusals: string[] = [];
  for (const { name, encode } of stills) {
    try {
      await withProgress(`Writing ${name}`, (task) => writeWhole(name, encode(engine, task)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(messageAbout(name, error));
    }
  }
  if (refusals.length > 0) throw new InputError(refusals.join(' '));
}

/** Steps an engine, for a plain run or for an animation, stopping wherever something is to be written. */
class RecordingStepper implements FrameSource {
  seconds = 0;

  readonly #engine: Engine;
  readonly #outputs: OutputPlan;
  readonly #log: OutputFile | undefined;
  readonly #first: number;
  readonly #last: number;
  /** Node handles Ctrl+C only between events, and a series of short steps on the CPU would never let one in. */
  readonly #breather = new Breather();

  constructor(engine: Engine, generations: number, outputs: OutputPlan, log: OutputFile | undefined) {
    this.#engine = engine;
    this.#outputs = outputs;
    this.#log = log;
    this.#first = engine.generation;
    this.#last = engine.generation + generations;
  }

  read(region: Rect): ReturnType<Engine['read']> {
    return this.#engine.read(region);
  }

  async step(generations = 1, task?: TaskOptions): Promise<void> {
    const { every = Number.POSITIVE_INFINITY } = this.#outputs;
    for (let done = 0, leg = 0; done < generations; done += leg) {
      leg = this.#log ? 1 : Math.min(generations - done, every - ((this.#engine.generation - this.#first) % every));
      const stage = stageOf(task, done / generations, (done + leg) / generations);
      const start = performance.now();
      const turnover = await (this.#log ? this.#engine.stepAndCount(stage) : this.#engine.step(leg, stage));
      this.seconds += (performance.now() - start) / 1000;
      if (turnover) this.#log?.write(csvRow(this.#engine.generation, turnover));
      await this.writeNumbered();
      stage.onProgress?.(1);
      await this.#breather.breathe();
    }
  }

  /** Writes the numbered copies that `--every` asks for, if this generation is one of theirs. */
  async writeNumbered(): Promise<void> {
    const { every, stills } = this.#outputs;
    const { generation } = this.#engine;
    if (!every || (generation - this.#first) % every !== 0) return;
    for (const { name, encode } of stills) {
      await writeWhole(numberedName(name, generation, this.#last), encode(this.#engine, {}));
    }
  }
}

function csvRow(generation: number, { population, births, deaths }: Turnover): string {
  return `${generation},${population},${births},${deaths}\n`;
}

async function* encodeInPage(
  page: HeadlessPage,
  frames: AsyncIterable<Uint8Array>,
  plan: PicturePlan,
): AsyncGenerator<Uint8Array> {
  await page.call('startVideo', {}, plan);
  for await (const pixels of frames) await page.call('addFrame', {}, pixels);
  yield* await page.call('finishVideo', {});
}
