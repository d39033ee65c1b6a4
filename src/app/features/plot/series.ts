import type { Detail } from '../../../simulation/observer.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import type { SimulationState } from '../../../simulation/state.ts';

/** Births and deaths are those that made this generation; null where a plot starts or the board was edited. */
export interface Sample {
  readonly generation: number;
  readonly population: number;
  readonly births: number | null;
  readonly deaths: number | null;
}

const MAX_SAMPLES = 100_000;

/** The counts of a run, in bounded memory: when it is full, every other sample of the older half is dropped. */
export class Series {
  #samples: Sample[] = [];
  readonly #capacity: number;

  constructor(capacity = MAX_SAMPLES) {
    this.#capacity = capacity;
  }

  get samples(): readonly Sample[] {
    return this.#samples;
  }

  /** Takes the place of any samples from its generation on. */
  add(sample: Sample): void {
    this.#dropFrom(sample.generation);
    if (this.#samples.length >= this.#capacity) {
      this.#samples = this.#samples.filter((_, index) => index >= this.#capacity / 2 || index % 2 === 0);
    }
    this.#samples.push(sample);
  }

  /** Follows a simulation until the returned function is called. `detail` is read before each batch. */
  record(simulation: Simulation, options: { readonly detail: Detail; onChange(): void }): () => void {
    this.#follow(simulation.state, simulation.state);
    const unobserve = simulation.observe({
      get detail(): Detail {
        return options.detail;
      },
      afterBatch: ({ turnovers }): void => {
        for (const counted of turnovers) this.add(counted);
        options.onChange();
      },
    });
    const unsubscribe = simulation.subscribe((state, previous) => {
      this.#follow(state, previous);
      options.onChange();
    });
    return () => {
      unobserve();
      unsubscribe();
    };
  }

  /** Drops the samples that an edit, a step back or a new board has made untrue. */
  #follow(state: SimulationState, previous: SimulationState): void {
    const { generation, population, history } = state;
    if (state.revision !== previous.revision) {
      const isSameTimeline = history.earliest === previous.history.earliest;
      const isEdit = generation === previous.generation;
      const isMove = !isEdit && history.latest === previous.history.latest;
      const firstUntrue = isEdit ? generation : generation + 1;
      this.#dropFrom(isSameTimeline && (isEdit || isMove) ? firstUntrue : 0);
    }
    const isKnown = generation <= (this.#samples.at(-1)?.generation ?? -1);
    if (!isKnown && population !== null) this.add({ generation, population, births: null, deaths: null });
  }

  toCsv(): string {
    const rows = this.#samples.map(({ generation, population, births, deaths }) =>
      [generation, population, births, deaths].join(','),
    );
    return ['generation,population,births,deaths', ...rows, ''].join('\n');
  }

  #dropFrom(generation: number): void {
    this.#samples.length = this.#samples.findLastIndex((sample) => sample.generation < generation) + 1;
  }
}
