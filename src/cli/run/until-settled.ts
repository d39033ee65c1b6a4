import type { Settled, SettleOptions } from '../../analysis/settling/settled.ts';
import { runUntilSettled } from '../../analysis/settling/until-settled.ts';
import type { Engine, EngineFactory } from '../../core/engine.ts';
import { copyEngine } from '../../core/new-engine.ts';
import { formatCount } from '../../core/text.ts';
import { planPicture } from '../../formats/pictures/plan.ts';
import { report, withProgress } from '../terminal.ts';
import { film } from './film.ts';
import type { RunPlan } from './plan.ts';
import type { RecordingStepper } from './stepper.ts';
import { padEarlierCopies, type Run, type Surroundings } from './under-way.ts';

/** Frames cannot be taken back, so an animation is made afterwards, from a copy of the first board. */
export async function advanceUntilSettled(
  run: Run,
  stepper: RecordingStepper,
  { createEngine, page }: Surroundings,
  signal?: AbortSignal,
): Promise<Settled | null> {
  const { engine, plan, recorder } = run;
  const { animation } = plan.outputs;
  const first = animation && (await copyEngine(engine, createEngine, { signal }));
  const advance = hasOlderFilesAhead(plan) ? searchThenRecord : recordWhileSearching;
  const settled = await advance(run, stepper, createEngine, signal);
  if (plan.start.generation > 0 && settled?.generation === plan.start.generation) {
    const start = formatCount(settled.generation);
    report('warning', `The board repeats from generation ${start}, where this run starts. It may have settled sooner.`);
  }
  if (!first) return settled;
  const generations = engine.generation - first.generation;
  const shortened = planPicture(animation.plan.format, first, { ...plan.options, generations });
  await withProgress(`Writing ${animation.name}`, (progress) =>
    recorder.writeAnimation(animation.name, film(first, shortened, page, { ...progress, signal })),
  ).finally(() => first.dispose());
  return settled;
}

function hasOlderFilesAhead({ outputs: { copies }, start, lastGeneration }: RunPlan): boolean {
  const span = { first: start.generation, last: lastGeneration };
  return copies !== undefined && [...copies.series.values()].some((series) => series.hasFilesAhead(copies, span));
}

/** Nobody can tell that a board has settled until it is past that point, so what was recorded after it is dropped. */
async function recordWhileSearching(
  { engine, plan, recorder }: Run,
  stepper: RecordingStepper,
  createEngine: EngineFactory,
  signal?: AbortSignal,
): Promise<Settled | null> {
  const settled = await search(engine, plan, { createEngine, signal }, stepper);
  if (settled) recorder.dropAfter(settled.generation);
  return settled;
}

/** Takes twice as long, but never goes too far, which would cost the older files of later generations. */
async function searchThenRecord(
  { engine, plan }: Run,
  stepper: RecordingStepper,
  createEngine: EngineFactory,
  signal?: AbortSignal,
): Promise<Settled | null> {
  report('notice', 'Some numbered copies exist already, so none is written until it is known where the run ends.');
  const scout = await copyEngine(engine, createEngine, { signal });
  const settled = await search(scout, plan, { createEngine, signal }).finally(() => scout.dispose());
  const end = settled?.generation ?? plan.lastGeneration;
  padEarlierCopies(plan, end);
  const generations = end - engine.generation;
  await withProgress(`Running ${formatCount(generations)} generations`, (progress) =>
    stepper.step(generations, { ...progress, signal }),
  );
  return settled;
}

function search(
  board: Engine,
  { generations }: RunPlan,
  options: Omit<SettleOptions, 'generations'>,
  stepper?: RecordingStepper,
): Promise<Settled | null> {
  return withProgress(`Running up to ${formatCount(generations)} generations`, (progress) =>
    runUntilSettled(board, { ...progress, ...options, generations }, stepper),
  );
}

export function describeSettled(settled: Settled | null): string {
  if (!settled) return 'Not within the cap';
  return `At generation ${formatCount(settled.generation)}, with period ${formatCount(settled.period)}`;
}
