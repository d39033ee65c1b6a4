/** A board that has entered its cycle stays on it, so the generation at which it entered can be found by bisection. */
import type { Engine } from '../../core/engine.ts';
import { EMPTY_HASH } from '../../core/hash.ts';
import type { TaskOptions } from '../../core/task.ts';
import { type Advance, bySteps } from './period.ts';
import type { Verdict } from './verdict.ts';

/** The earlier generations of a run, whether they come from a history or from running the first board again. */
export interface PastBoards {
  /** The first generation of the run that can still be had. */
  readonly earliest: number;
  /** A new engine with the board at that generation, which the caller disposes of. */
  boardAt(generation: number, task: TaskOptions): Promise<Engine>;
  /** Takes such a board through a period. By default it steps. */
  readonly advance?: Advance;
}

/** Narrows a proven verdict down to the generation at which the board settled. `past` must reach `rough.latest`. */
export async function pinpoint(rough: Verdict, past: PastBoards, { signal }: TaskOptions = {}): Promise<Verdict> {
  const isOnCycle = async (generation: number): Promise<boolean> => {
    const board = await past.boardAt(generation, { signal });
    try {
      const hash = await board.hash({ signal });
      if (rough.kind === 'died') return hash === EMPTY_HASH;
      await (past.advance ?? bySteps)(board, rough.period, { signal });
      return hash === (await board.hash({ signal }));
    } finally {
      board.dispose();
    }
  };
  // Where the detector began to watch says nothing of where the cycle began.
  const sureEarliest = rough.isEarliestSure ? rough.earliest : 0;
  const earliest = Math.max(sureEarliest, past.earliest);
  const onset = await findOnset(earliest, rough.latest, isOnCycle);
  const isEarliestSure = onset > earliest || earliest === sureEarliest;
  return { ...rough, earliest: onset, latest: onset, isEarliestSure };
}

/** The first generation from `earliest` to `latest` that is on the cycle, given that `latest` is. */
export async function findOnset(
  earliest: number,
  latest: number,
  isOnCycle: (generation: number) => Promise<boolean>,
): Promise<number> {
  let [low, high] = [earliest, latest];
  // The first probe is at the very start, because oscillators and spaceships repeat from there.
  for (let probe = low; low < high; probe = Math.floor((low + high) / 2)) {
    if (await isOnCycle(probe)) high = probe;
    else low = probe + 1;
  }
  return high;
}
