import type { Turnover } from '../../core/engine.ts';
import { OutputFile } from '../files/output.ts';

/** The population by generation, as CSV. */
export class PopulationLog {
  readonly #file: OutputFile;

  /** The first row has no births or deaths, since nothing is known of the generation before it. */
  constructor(name: string, generation: number, population: number) {
    this.#file = new OutputFile(name);
    this.#file.write(`generation,population,births,deaths\n${generation},${population},,\n`);
  }

  add(generation: number, { population, births, deaths }: Turnover): void {
    this.#file.write(`${generation},${population},${births},${deaths}\n`);
  }

  finish(): void {
    this.#file.finish();
  }
}
