import type { Settled } from '../../analysis/settling/settled.ts';
import { runUntilSettled } from '../../analysis/settling/until-settled.ts';
import type { EngineFactory } from '../../core/engine.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { report } from '../terminal.ts';
import type { RecordingStepper } from './stepper.ts';
import type { Run } from './under-way.ts';

/** Nobody can tell that a board has settled until it is past that point, so what was recorded after it is dropped. */
export async function stepUntilSettled(
  { engine, plan, recorder }: Run,
  stepper: RecordingStepper,
  createEngine: EngineFactory,
  task: TaskOptions,
): Promise<Settled | null> {
  const { start, generations } = plan;
  const settled = await runUntilSettled(engine, { ...task, generations, createEngine }, stepper);
  if (settled) recorder.dropAfter(settled.generation);
  if (start.generation > 0 && settled?.generation === start.generation) {
    const first = formatCount(start.generation);
    report('notice', `The board repeats from generation ${first}, where this run starts. It may have settled sooner.`);
  }
  return settled;
}

export function describeSettled(settled: Settled | null): string {
  if (!settled) return 'Not within the cap';
  return `At generation ${formatCount(settled.generation)}, with period ${formatCount(settled.period)}`;
}
