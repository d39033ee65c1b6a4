import type { EngineFactory } from '../core/engine.ts';
import type { Size } from '../core/geometry.ts';
import type { TaskOptions } from '../core/task.ts';
import { formatCount } from '../core/text.ts';
import { withSoup } from './contender.ts';
import { atMost, longRounds, measure, timeMs } from './method.ts';
import type { Measurement } from './report.ts';

const YOUNG_UNTIL = 2000;
const ASH = { from: 8000, until: 24_000 };
/** A larger soup settles no differently, and would only make the benchmark longer. */
const LARGEST_SIDE = 4096;

/** Times a soup while it is young, and the same soup once it is mostly ash. The ratio is what skipping gains. */
export async function timeSettling(
  createEngine: EngineFactory,
  wanted: Size,
  task: TaskOptions,
): Promise<Measurement[]> {
  const size = atMost(wanted, LARGEST_SIDE);
  const options = { signal: task.signal };
  const [youngMs, ashMs]: [number[], number[]] = [[], []];
  await longRounds(task, async () => {
    const engine = await withSoup(createEngine(size), options);
    try {
      youngMs.push(await timeMs(() => engine.step(YOUNG_UNTIL, options)));
      await engine.step(ASH.from - YOUNG_UNTIL, options);
      ashMs.push(await timeMs(() => engine.step(ASH.until - ASH.from, options)));
    } finally {
      engine.dispose();
    }
  });
  return [
    measure(
      { id: 'young-soup', label: `Soup, first ${formatCount(YOUNG_UNTIL)} generations`, size },
      YOUNG_UNTIL,
      youngMs,
    ),
    measure(
      { id: 'ash', label: `Soup, generations ${formatCount(ASH.from)} to ${formatCount(ASH.until)}`, size },
      ASH.until - ASH.from,
      ashMs,
    ),
  ];
}
