import type { Turnover } from '../../../core/engine.ts';
import { isDeviceRefusal } from '../../../core/errors.ts';
import { type Detail, MOST_CELLS_TO_COPY, type StillBoard } from '../../../simulation/observer.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import type { SimulationState } from '../../../simulation/state.ts';
import type { Series } from './series.ts';

interface RecordingOptions {
  /** Read before each batch. */
  readonly detail: Detail;
  /** Called when the samples that lead to the present board may have changed. */
  onChange(): void;
}

/** Adds a simulation's counts to a series until the returned function is called. */
export function recordInto(series: Series, simulation: Simulation, options: RecordingOptions): () => void {
  const noteState = ({ era, generation, population }: SimulationState): void => {
    const isMadeByAction = generation === era.start;
    if (isMadeByAction && population !== null) series.add(era, { generation, population, births: null, deaths: null });
    options.onChange();
  };
  noteState(simulation.state);
  const unsubscribe = simulation.subscribe(noteState);
  const unobserve = simulation.observe({
    get detail(): Detail {
      return options.detail;
    },
    afterBatch({ era, turnovers }): void {
      for (const counted of turnovers) series.add(era, counted);
      options.onChange();
    },
    async atRest(board): Promise<void> {
      const { generation } = board.engine;
      if (generation === board.era.start || series.has(board.era, generation)) return;
      const turnover = await countLastStep(simulation, board);
      if (turnover) series.add(board.era, { generation, ...turnover });
      options.onChange();
    },
  });
  return () => {
    unsubscribe();
    unobserve();
  };
}

/** Takes the step that made the present board again, on a board from history. Null if there is none to be had. */
async function countLastStep(simulation: Simulation, { engine, signal }: StillBoard): Promise<Turnover | null> {
  const { generation, width, height } = engine;
  if (generation <= simulation.state.history.earliest || width * height > MOST_CELLS_TO_COPY) return null;
  try {
    const before = await simulation.boardAt(generation - 1, { signal });
    return await before.stepAndCount({ signal }).finally(() => before.dispose());
  } catch (error) {
    if (isDeviceRefusal(error)) return null;
    throw error;
  }
}
