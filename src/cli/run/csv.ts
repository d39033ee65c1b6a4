import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Engine, Turnover } from '../../core/engine.ts';
import { InputError } from '../../core/errors.ts';
import { formatCount } from '../../core/text.ts';
import { explainSystemError } from '../failure.ts';
import { OutputFile } from '../files/output.ts';
import { interruptedName } from './file-names.ts';
import { setAsideOlderWork } from './set-aside.ts';

const HEADER = 'generation,population,births,deaths';
const COPIED_PIECE_LENGTH = 2 ** 16;

export interface CsvPlan {
  readonly name: string;
  /** An earlier run's CSV, whose rows come first. */
  readonly earlier?: string;
}

/** The rows of `--csv`, one a generation. */
export class CsvLog {
  readonly name: string;
  /** The generation of the last whole row. */
  lastGeneration: number;

  readonly #file: OutputFile;
  readonly #earlier: string | undefined;

  private constructor({ name, earlier }: CsvPlan, generation: number) {
    this.name = name;
    this.#earlier = earlier;
    this.lastGeneration = generation;
    this.#file = new OutputFile(name);
  }

  /** Writes the rows up to the engine's generation. */
  static async open({ name, earlier }: CsvPlan, engine: Engine): Promise<CsvLog> {
    const { generation } = engine;
    const population = await engine.population();
    const log = new CsvLog({ name, earlier }, generation);
    // The first row has no births or deaths, since nothing is known of the generation before it.
    if (earlier === undefined) log.#file.write(`${HEADER}\n${generation},${population},,\n`);
    else for await (const piece of rowsUpTo(earlier, { generation, population })) log.#file.write(piece);
    return log;
  }

  /** Adds the rows of the generations that follow the last. */
  add(turnovers: readonly Turnover[]): void {
    const first = this.lastGeneration + 1;
    const row = ({ population, births, deaths }: Turnover, index: number): string =>
      `${first + index},${population},${births},${deaths}\n`;
    this.#file.write(turnovers.map(row).join(''));
    this.lastGeneration += turnovers.length;
  }

  /** No row may be added after this. */
  dropAfter(generation: number): void {
    this.#file.dropLastLines(this.lastGeneration - generation);
    this.lastGeneration = generation;
  }

  finish(): void {
    this.#file.finish();
  }

  /** Keeps the rows so far beside the file that was asked for, and returns their name. */
  finishEarly(): string {
    const name = interruptedName(this.name, '.csv');
    setAsideOlderWork([name], this.#earlier);
    this.#file.finishAs(name);
    return name;
  }

  discard(): void {
    this.#file.discard();
  }
}

/** What tells whether a row describes a board. A soup's population is not known before it is made. */
interface RowKey {
  readonly generation: number;
  readonly population?: number;
}

export async function checkEarlierRows(name: string, start: RowKey): Promise<void> {
  for await (const _ of rowsUpTo(name, start));
}

/** The text of a CSV as far as the row of the board that a run starts from, which must be there. */
async function* rowsUpTo(name: string, { generation, population }: RowKey): AsyncGenerator<string> {
  const wanted = population === undefined ? `${generation},` : `${generation},${population},`;
  const input = createReadStream(name);
  let text: string | undefined;
  try {
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (text === undefined && line !== HEADER) throw new InputError(`${name} does not start with "${HEADER}".`);
      text = `${text ?? ''}${line}\n`;
      if (line.startsWith(wanted)) return yield text;
      if (text.length < COPIED_PIECE_LENGTH) continue;
      yield text;
      text = '';
    }
  } catch (error) {
    explainSystemError(`read ${name}`, error);
  } finally {
    input.destroy();
  }
  const cells = population === undefined ? '' : ` with a population of ${formatCount(population)}`;
  throw new InputError(`${name} has no row for generation ${formatCount(generation)}${cells}, where this run starts.`);
}
