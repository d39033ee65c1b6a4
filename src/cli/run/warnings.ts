/** Says why `--until-settled` ended with less than the user hoped for: a board that repeats, and is all objects. */
import { takeCensus } from '../../analysis/census/census.ts';
import { MAX_OBJECT_PERIOD, MAX_OBJECT_SIDE } from '../../analysis/census/limits.ts';
import type { Census } from '../../analysis/census/objects.ts';
import type { Settled } from '../../analysis/settling/settled.ts';
import type { Engine } from '../../core/engine.ts';
import { greatestCommonDivisor, type Size, sum } from '../../core/geometry.ts';
import { fillsEmptySpace } from '../../core/rule.ts';
import { formatAmount, formatCount } from '../../core/text.ts';
import { report, withProgress } from '../terminal.ts';
import type { Outcome } from './execute.ts';
import type { RunPlan } from './plan.ts';

/** A census that nobody asked for must be quick. */
const MOST_CELLS_TO_SURVEY = 100_000;

export async function warnAboutSettling(engine: Engine, plan: RunPlan, { settled, census }: Outcome): Promise<void> {
  if (settled === null) {
    report('warning', explainCap(engine, plan, census ?? (await quickCensus(engine, plan))));
  } else if (settled && census?.unsettled) {
    const cells = formatAmount(census.unsettled, 'cell');
    report('warning', `The board has settled, yet the census counts ${cells} as unsettled. ${whyNoObject(settled)}`);
  }
}

export function whyNoObject({ period }: Settled): string {
  const tooLarge = `winds round the torus or is larger than ${MAX_OBJECT_SIDE}×${MAX_OBJECT_SIDE} cells`;
  if (period <= MAX_OBJECT_PERIOD) return `The likely cause is an object that ${tooLarge}.`;
  return (
    `The likely cause is an object with a period over ${MAX_OBJECT_PERIOD}, a spaceship that passes close to ` +
    `another object, or one that ${tooLarge}.`
  );
}

async function quickCensus(engine: Engine, { options: { threads } }: RunPlan): Promise<Census | undefined> {
  if (fillsEmptySpace(engine.rule) || (await engine.population()) > MOST_CELLS_TO_SURVEY) return undefined;
  return withProgress('Looking for spaceships', (task) => takeCensus(engine, { ...task, threads }));
}

function explainCap(board: Size, { generations, command }: RunPlan, census: Census | undefined): string {
  const cap = `The board did not repeat within ${formatAmount(generations, 'generation')}.`;
  const untilLapped = 'repeats only once each has crashed or lapped the torus';
  if (!census) return `${cap} Raise -n. If it has spaceships, it ${untilLapped}.`;
  const ships = census.objects.filter(({ speed }) => speed !== null);
  if (ships.length === 0) return `${cap} To let it settle, raise -n.`;

  const count = formatAmount(sum(ships.map((kind) => kind.count)), 'spaceship');
  const hasGlider = ships.some(({ name }) => name === 'glider');
  const lap = hasGlider ? `, which takes a glider ${formatCount(gliderLap(board))} generations` : '';
  const why = `It has ${count} in flight, and ${untilLapped}${lap}. Raise -n, or choose a smaller --size.`;
  if (census.unsettled > 0) return `${cap} ${why}`;
  const list = command === 'census' ? 'this census lists them all' : 'torus-life census with this -n lists them';
  return `${cap} ${why} Every cell belongs to an object already, and ${list}.`;
}

/** It moves a cell along both axes in four generations, and must come round both at once. */
function gliderLap({ width, height }: Size): number {
  return (4 * width * height) / greatestCommonDivisor(width, height);
}
