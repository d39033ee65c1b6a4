import type { Era, SimulationState } from '../../../simulation/state.ts';

/** Births and deaths are those of the step that made this generation; null where an action made it instead. */
export interface Sample {
  readonly generation: number;
  readonly population: number;
  readonly births: number | null;
  readonly deaths: number | null;
}

const MOST_SAMPLES = 100_000;

/**
 * The counts of every board that was plotted. Each is filed under its era and generation, which name one exact board,
 * so no edit or move through history can make it untrue. When it is full, every other sample of the older half goes.
 */
export class Series {
  /** In the order of their last use. */
  readonly #eras = new Map<Era, Map<number, Sample>>();
  readonly #capacity: number;
  #size = 0;

  constructor(capacity = MOST_SAMPLES) {
    this.#capacity = capacity;
  }

  has(era: Era, generation: number): boolean {
    return this.#eras.get(era)?.has(generation) ?? false;
  }

  add(era: Era, sample: Sample): void {
    if (this.has(era, sample.generation)) return;
    if (this.#size >= this.#capacity) this.#thin();
    const samples = this.#eras.get(era) ?? new Map<number, Sample>();
    this.#eras.delete(era);
    this.#eras.set(era, samples.set(sample.generation, sample));
    this.#size++;
  }

  /** The samples of the timeline that leads to a board, oldest first. */
  upTo(board: Pick<SimulationState, 'era' | 'generation'>): Sample[] {
    const timeline: Sample[] = [];
    let end = board.generation + 1;
    for (let era: Era | null = board.era; era; era = era.before) {
      for (const sample of this.#eras.get(era)?.values() ?? []) if (sample.generation < end) timeline.push(sample);
      end = era.start;
    }
    return timeline.sort((a, b) => a.generation - b.generation);
  }

  #thin(): void {
    let place = 0;
    for (const [era, samples] of this.#eras) {
      for (const generation of samples.keys()) {
        if (place < this.#capacity / 2 && place % 2 === 1 && samples.delete(generation)) this.#size--;
        place++;
      }
      if (samples.size === 0) this.#eras.delete(era);
    }
  }
}

export function toCsv(samples: readonly Sample[]): string {
  const rows = samples.map(({ generation, population, births, deaths }) =>
    [generation, population, births, deaths].join(','),
  );
  return ['generation,population,births,deaths', ...rows, ''].join('\n');
}
