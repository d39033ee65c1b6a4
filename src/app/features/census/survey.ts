import { takeCensus } from '../../../analysis/census/census.ts';
import type { Census } from '../../../analysis/census/objects.ts';
import { isSameSize } from '../../../core/geometry.ts';
import { isSameRule } from '../../../core/rule.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import type { SimulationState } from '../../../simulation/state.ts';

/** A census, and the board that it was taken of. */
export interface Survey extends Census {
  readonly board: Omit<SimulationState, 'engine'>;
}

/** How a survey stands to the present board. Undo can make a survey current again. */
export type Standing = 'current' | 'other-generation' | 'other-rule' | 'edited' | 'replaced';

/** Of each kind, so many specimens can be visited and marked on the minimap. */
const PLACES_A_KIND = 1000;

export class Surveyor {
  readonly #simulation: Simulation;
  #last: Survey | null = null;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  /** Takes a census, unless the last was of this very board. A run waits for it, and then goes on. */
  survey(): Promise<Survey> {
    return this.#simulation.hold('Taking a census', async (engine, task) => {
      const { state } = this.#simulation;
      if (this.#last && standingOf(this.#last, state) === 'current') return this.#last;
      const { engine: _, ...board } = state;
      this.#last = { ...(await takeCensus(engine, { ...task, specimens: PLACES_A_KIND })), board };
      return this.#last;
    });
  }
}

export function standingOf({ board }: Survey, state: SimulationState): Standing {
  if (state.origin !== board.origin || !isSameSize(state, board)) return 'replaced';
  if (!isSameRule(state.rule, board.rule)) return 'other-rule';
  if (state.era !== board.era) return 'edited';
  return state.generation === board.generation && !state.isRunning ? 'current' : 'other-generation';
}
