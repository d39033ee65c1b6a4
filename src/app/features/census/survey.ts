import { takeCensus } from '../../../analysis/census/census.ts';
import type { Census } from '../../../analysis/census/objects.ts';
import { isSameSize } from '../../../core/geometry.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import type { SimulationState } from '../../../simulation/state.ts';

/** A census, and the board that it was taken of. */
export interface Survey extends Census {
  readonly board: Omit<SimulationState, 'engine'>;
}

/** How a survey stands to the present board. Undo can make a survey current again. */
export type Standing = 'current' | 'other-generation' | 'edited' | 'replaced';

/** Of each kind, so many specimens can be visited and marked on the minimap. */
const PLACES_A_KIND = 1000;

/** A run waits for it, and then goes on. */
export function takeSurvey(simulation: Simulation): Promise<Survey> {
  return simulation.hold('Taking a census', async (engine, task) => {
    const { engine: _, ...board } = simulation.state;
    return { ...(await takeCensus(engine, { ...task, specimens: PLACES_A_KIND })), board };
  });
}

export function standingOf({ board }: Survey, state: SimulationState): Standing {
  if (state.origin !== board.origin || !isSameSize(state, board)) return 'replaced';
  if (state.era !== board.era) return 'edited';
  return state.generation === board.generation && !state.isRunning ? 'current' : 'other-generation';
}
