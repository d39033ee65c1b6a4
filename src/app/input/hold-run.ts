import type { Simulation } from '../../simulation/simulation.ts';

/** Does the last work of a press, and then lets the run go on, even if that work fails. */
export type Release = (lastWork: () => unknown) => Promise<void>;

/** Holds a run still while a tool is down. Otherwise the first cells of a stroke would die before the last were drawn. */
export function holdRun(simulation: Simulation): Release {
  const resume = simulation.suspend();
  return async (lastWork) => {
    try {
      await lastWork();
    } finally {
      resume();
    }
  };
}
