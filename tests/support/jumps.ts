import { vi } from 'vitest';
import { localHashLifeEngines } from '../../src/engines/hashlife/engine.ts';
import { Wager } from '../../src/simulation/jumps/wager.ts';

/** Bets on every jump and never loses, unless HashLife refuses. So no test depends on how long anything takes. */
class SureWager extends Wager {
  hasGivenUp = false;
  get tail() {
    return 2;
  }
  get patienceMs() {
    return Number.POSITIVE_INFINITY;
  }
  place = async () => !this.hasGivenUp;
  settle = () => true;
  isWorthLanding = () => true;
  giveUp = () => {
    this.hasGivenUp = true;
  };
}

/** Options for a `Simulation` or a `Jumper`. */
export function alwaysJumping(hashLifeOptions = {}) {
  return {
    createEngine: vi.fn(localHashLifeEngines(hashLifeOptions)),
    createWager: (timings) => new SureWager(timings),
  };
}
