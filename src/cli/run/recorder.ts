import { rmSync } from 'node:fs';
import type { Engine, Turnover } from '../../core/engine.ts';
import { InputError, TorusLifeError } from '../../core/errors.ts';
import type { TaskOptions } from '../../core/task.ts';
import { formatCount } from '../../core/text.ts';
import { messageAbout, systemErrorCode } from '../failure.ts';
import { writeWhole } from '../files/output.ts';
import { report } from '../terminal.ts';
import type { CsvLog } from './csv.ts';
import type { Encode, NumberedCopies, StillFile } from './outputs.ts';

/** A file that holds the board at one generation. */
export interface SavedBoard extends Pick<StillFile, 'name' | 'isResumable'> {
  readonly generation: number;
}

/** A CSV that ends before the run's last generation, or that could not take its own name. */
export interface KeptRows {
  readonly name: string;
  readonly lastGeneration: number;
}

/**
 * Every file of a run is written through here, so that none can end the run. One that fails is reported and
 * remembered, and the rest go on. Only a stop signal, or the loss of the board itself, is thrown.
 */
export class Recorder {
  /** The first reason why a file is missing. */
  failure: TorusLifeError | undefined;
  /** The animation and the stills that have been written whole. */
  readonly finished = new Set<string>();

  readonly #engine: Engine;
  #log: CsvLog | undefined;
  #hasLogFailed = false;
  /** The numbered copies that have been written, oldest first. */
  #copies: (SavedBoard & { readonly still: StillFile })[] = [];
  readonly #missedCopies = new Map<StillFile, number>();

  constructor(engine: Engine, log?: CsvLog) {
    this.#engine = engine;
    this.#log = log;
  }

  get wantsRows(): boolean {
    return this.#log !== undefined && !this.#hasLogFailed;
  }

  /** The latest numbered copy of each file. */
  get lastCopies(): SavedBoard[] {
    return [...new Map(this.#copies.map((copy) => [copy.still, copy])).values()];
  }

  /** Takes back the rows and the numbered copies of later generations, at the end of a run that went too far. */
  dropAfter(generation: number): void {
    this.#useLog((log) => log.dropAfter(generation));
    for (const copy of this.#copies) if (copy.generation > generation) removeFile(copy.name);
    this.#copies = this.#copies.filter((copy) => copy.generation <= generation);
  }

  addRows(turnovers: readonly Turnover[]): void {
    this.#useLog((log) => log.add(turnovers));
  }

  /** Gives the CSV its name. If that fails or it is incomplete, `keepRows` still has its rows. */
  finishRows(): void {
    this.#useLog((log) => {
      log.finish();
      this.#log = undefined;
    });
  }

  keepRows(): KeptRows | undefined {
    const log = this.#log;
    this.#log = undefined;
    try {
      return log && { name: log.finishEarly(), lastGeneration: log.lastGeneration };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return void report('error', error.message);
    }
  }

  /** An animation's frames advance the board, so unlike other files it cannot be tried twice. */
  async writeAnimation(name: string, pieces: AsyncIterable<Uint8Array>): Promise<void> {
    const failure = await this.#failureOf(writeWhole(name, pieces));
    if (failure) this.#noteFailure(name, failure, 'The run goes on without it.');
    else this.finished.add(name);
  }

  /** Resolves with whether the file was written. */
  async writeStill(name: string, encode: Encode, task: TaskOptions): Promise<boolean> {
    const failure = await this.#write(name, encode, task);
    if (failure) this.#noteFailure(name, failure);
    else this.finished.add(name);
    return !failure;
  }

  /** A series is tried again each time, since a full disk may have been emptied, but only its first gap is reported. */
  async writeCopies({ series }: NumberedCopies, task: TaskOptions): Promise<void> {
    const { generation } = this.#engine;
    for (const [still, names] of series) {
      const name = names.nameAt(generation);
      const failure = await this.#write(name, still.encode, task);
      const missed = this.#missedCopies.get(still) ?? 0;
      if (failure && missed === 0) this.#noteFailure(name, failure, 'The run goes on without it.');
      if (failure) this.#missedCopies.set(still, missed + 1);
      else this.#copies.push({ still, name, generation, isResumable: still.isResumable });
    }
  }

  reportMissedCopies(): void {
    for (const [{ name }, missed] of this.#missedCopies) {
      if (missed > 1) report('error', `${formatCount(missed)} numbered copies of ${name} could not be written.`);
    }
  }

  async #write(name: string, encode: Encode, task: TaskOptions): Promise<TorusLifeError | undefined> {
    task.signal?.throwIfAborted();
    const failure = await this.#failureOf(writeWhole(name, encode(this.#engine, task)));
    const isDiskFull = ['ENOSPC', 'EDQUOT'].includes(systemErrorCode(failure?.cause) ?? '');
    return isDiskFull && this.#dropFailedRows(name) ? this.#write(name, encode, task) : failure;
  }

  /** A CSV that has filled the disk gives way to the board. */
  #dropFailedRows(name: string): boolean {
    if (!this.#log || !this.#hasLogFailed) return false;
    this.#log.discard();
    report('notice', `The unfinished ${this.#log.name} was dropped to make room for ${name}.`);
    this.#log = undefined;
    return true;
  }

  async #failureOf(writing: Promise<void>): Promise<TorusLifeError | undefined> {
    try {
      await writing;
      return undefined;
    } catch (error) {
      if (!(error instanceof TorusLifeError)) throw error;
      // The browser may have failed as a video encoder only, or with the board in it. Then this throws too.
      await this.#engine.read({ x: 0, y: 0, width: 1, height: 1 });
      return error;
    }
  }

  #useLog(use: (log: CsvLog) => void): void {
    if (!this.#log || this.#hasLogFailed) return;
    try {
      use(this.#log);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#hasLogFailed = true;
      this.#noteFailure(this.#log.name, error, 'The run goes on without it.');
    }
  }

  #noteFailure(name: string, failure: TorusLifeError, sequel = ''): void {
    this.failure ??= failure;
    report('error', `${messageAbout(name, failure)} ${sequel}`.trimEnd());
  }
}

function removeFile(name: string): void {
  try {
    rmSync(name, { force: true });
  } catch {
    report('warning', `${name} is from after the board had settled, and could not be removed.`);
  }
}
