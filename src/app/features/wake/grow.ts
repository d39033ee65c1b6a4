import type { WakeDetector } from '../../../analysis/wake/detector.ts';
import { type Patch, readRegionInBands } from '../../../core/board.ts';
import { DeviceError } from '../../../core/errors.ts';
import { type Rect, type Size, wholeRect } from '../../../core/geometry.ts';
import type { Rule } from '../../../core/rule.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { formatSize } from '../../../core/text.ts';
import { roomyBoard } from '../../../formats/place.ts';
import type { App } from '../../app.ts';
import type { Device } from '../../device.ts';

/** A grown board has room for at least this many generations, or the next warning would soon follow. */
const LEAST_GENERATIONS_OF_ROOM = 1000;

/**
 * Replaces the board with a larger one, which has the pattern in its middle as it was at its last exact generation.
 * It is one action, so one Undo takes it back. Resolves to where the pattern now lies.
 */
export async function goBackAndGrow(
  { simulation, tasks, device }: Pick<App, 'simulation' | 'tasks' | 'device'>,
  witness: WakeDetector,
): Promise<Rect> {
  const { rule, description, revision } = simulation.state;
  const box = witness.box ?? wholeRect(witness.torus);
  const size = largerBoard(witness.torus, box, rule, device.value);
  const area = { ...box, x: (size.width - box.width) >> 1, y: (size.height - box.height) >> 1 };

  simulation.pause();
  const exact = await tasks.run('Going back', (task) => simulation.boardAt(witness.lastExact, task));
  async function* patches(task: TaskOptions): AsyncGenerator<Patch> {
    for await (const { y, cells } of readRegionInBands(exact, box, task)) yield { x: area.x, y: area.y + y, cells };
  }
  try {
    if (simulation.state.revision !== revision) throw new DOMException('The board has changed.', 'AbortError');
    const kept = { rule: exact.rule, generation: exact.generation, description: description ?? undefined };
    await simulation.apply(
      { kind: 'create', size, patches, ...kept, isFromPlane: true },
      { label: 'Growing the board' },
    );
    return area;
  } finally {
    exact.dispose();
  }
}

/** Gives the pattern room to spread as far again, or as much of that as the device has. */
function largerBoard(torus: Size, pattern: Size, rule: Rule, device: Device): Size {
  const problem = `The ${formatSize(torus)} board cannot grow.`;
  for (let generations = Math.max(pattern.width, pattern.height, LEAST_GENERATIONS_OF_ROOM); ; generations >>= 1) {
    const roomy = roomyBoard({ bounds: pattern, rule }, generations);
    const size = { width: Math.max(roomy.width, torus.width), height: Math.max(roomy.height, torus.height) };
    if (size.width - pattern.width < 2 || size.height - pattern.height < 2) {
      throw new DeviceError(`${problem} No board has longer sides.`);
    }
    const refusal = device.refusalOf(size);
    if (!refusal) return size;
    if (generations === 0) throw new DeviceError(`${problem} ${refusal.message}`);
  }
}
