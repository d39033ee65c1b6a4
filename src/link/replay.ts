/** Runs a board to a link's generation so that its colours are right, since those tell of the generations before. */
import type { Size } from '../core/geometry.ts';
import type { BoardRecord } from '../simulation/history/history.ts';
import type { Display } from '../view/display.ts';
import { OLD_AGE, TRAIL_LENGTH } from '../view/traces.ts';
import type { LinkTarget } from './look.ts';

/** On a larger board, showing many generations one by one would keep the user waiting. */
const MOST_CELLS_TO_TRACE = 512 ** 2;

/** The same story, with the generations after its last edit still to be run. */
export function atLastEdit(record: BoardRecord): BoardRecord {
  const generation = record.edits.at(-1)?.madeAt ?? record.start.generation;
  return { ...record, generation, ahead: { ...record.ahead, reached: generation } };
}

/** Goes forward to `generation`, and shows the viewer the last ones singly, as far as its display needs them. */
export async function replayTo({ simulation, viewer }: LinkTarget, generation: number): Promise<void> {
  const { state } = simulation;
  const steps = Math.min(stepsToShow(viewer.display.value, state), generation - state.generation);
  if (steps === 0) return simulation.goTo(generation);

  const stopObserving = simulation.observe({ longestBatch: () => 1 });
  // Both are queued at once, so that nothing the user does comes between them.
  await Promise.all([simulation.goTo(generation - steps), simulation.step(steps)]).finally(stopObserving);
}

function stepsToShow({ coloring, hasTrails }: Display, { width, height }: Size): number {
  const isSmall = width * height <= MOST_CELLS_TO_TRACE;
  if (isSmall && coloring === 'age') return OLD_AGE;
  if (isSmall && hasTrails) return TRAIL_LENGTH;
  return coloring === 'changes' ? 1 : 0;
}
