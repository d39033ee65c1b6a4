import { clamp, type Size } from '../core/geometry.ts';
import { fillOrDispose } from '../core/new-engine.ts';
import { parseRule } from '../core/rules/parse.ts';
import type { TaskOptions } from '../core/task.ts';
import { cpuEngines } from '../engines/cpu/engine.ts';
import { countCores } from '../engines/cpu/platform.ts';
import { createReferenceEngine } from '../engines/reference/engine.ts';
import { type Contender, LIFE_LIKE, withSoup } from './contender.ts';
import { atMost } from './method.ts';
import type { ContenderId } from './report.ts';

/** The threads' board is four times the soup's side, within these. A smaller one would be left to one thread. */
const THREADED_SIDE = { least: 4096, most: 16_384 };

/** New threads compile the kernel and take their memory in the first passes, which the GPU's rows do in the warm-up. */
const UNTIMED_GENERATIONS = 48;

export function cpuContenders(size: Size, task: TaskOptions): Contender[] {
  const onCpu = (id: ContenderId, label: string, board: Size, threads: number, rule = 'B3/S23'): Contender => ({
    id,
    label,
    size: board,
    async start() {
      const engine = await withSoup(cpuEngines({ threads })({ ...board, rule: parseRule(rule) }), task);
      return fillOrDispose(engine, () => engine.step(UNTIMED_GENERATIONS, task));
    },
  });
  // The reference gets a smaller board, since it spends 8 bits on a cell. Its speed does not depend on the size.
  const referenceSize = atMost(size, 1024);
  const oneThreadSize = atMost(size, THREADED_SIDE.most);
  const side = clamp(4 * Math.max(size.width, size.height), THREADED_SIDE.least, THREADED_SIDE.most);
  const large = { width: side, height: side };
  const cores = countCores();

  return [
    {
      id: 'reference',
      label: 'CPU reference',
      size: referenceSize,
      start: () => withSoup(createReferenceEngine(referenceSize), task),
    },
    onCpu('cpu', 'CPU engine, one thread', oneThreadSize, 1),
    onCpu('cpu-life-like', `CPU engine, ${LIFE_LIKE}`, oneThreadSize, 1, LIFE_LIKE),
    onCpu('cpu-large', 'CPU engine, large soup, one thread', large, 1),
    onCpu('cpu-two-threads', 'CPU engine, large soup, two threads', large, 2),
    ...(cores > 2 ? [onCpu('cpu-all-threads', 'CPU engine, large soup, all cores', large, cores)] : []),
  ];
}
