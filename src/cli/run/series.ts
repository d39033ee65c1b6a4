/**
 * The numbered copies that `--every` writes. Their numbers have as many digits as the run's last generation, so that
 * they sort by name. A run that goes on with an earlier series must agree with it on that: it takes over longer
 * numbers, and adds zeros to shorter ones. Either way, the series ends up in one order and without doubles.
 */
import { existsSync, lstatSync, readdirSync, renameSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { wrap } from '../../core/geometry.ts';
import { formatCount } from '../../core/text.ts';
import { explainSystemError } from '../failure.ts';
import { splitName } from './file-names.ts';

/** Enough for nine hours of film at 30 pictures a second. Far more would exhaust a disk's table of files. */
const MAX_NUMBERED_FILES = 1_000_000;

/** The first and the last generation of a run. */
export interface Span {
  readonly first: number;
  readonly last: number;
}

/** Copies are due at `origin`, and at each multiple of `every` generations from it. */
export interface Schedule {
  readonly every: number;
  readonly origin: number;
}

/** It is 0 if a copy is due at `generation` itself. */
export function generationsUntilDue({ every, origin }: Schedule, generation: number): number {
  return wrap(origin - generation, every);
}

export function checkNumberOfCopies(schedule: Schedule, { first, last }: Span, filesEachTime: number): void {
  const firstDue = first + generationsUntilDue(schedule, first);
  const files = filesEachTime * (1 + Math.floor((last - firstDue) / schedule.every));
  if (files <= MAX_NUMBERED_FILES) return;
  throw new InputError(
    `--every ${schedule.every} would write ${formatCount(files)} files, past the limit of ` +
      `${formatCount(MAX_NUMBERED_FILES)}. Choose a larger --every or fewer generations.`,
  );
}

/**
 * Whether these numbers are those of a series that a run from `generation` goes on with: its next copy was not yet due.
 * Files that are numbered otherwise, as by their seeds, must keep their names. A lone copy is given the step `every`.
 */
function leadsUpTo(numbers: readonly number[], generation: number, every: number): boolean {
  const [last, beforeLast] = [...new Set(numbers)].filter((number) => number <= generation).sort((a, b) => b - a);
  if (last === undefined) return false;
  return generation - last < (beforeLast === undefined ? every : last - beforeLast);
}

/** The copies of one file. */
export class Series {
  readonly #stem: string;
  readonly #ending: string;
  /** The numbers, as they are spelt, of the copies that earlier runs wrote. */
  readonly #earlier: readonly string[];
  readonly #digits: number;

  constructor(name: string, { first, last }: Span, every: number) {
    ({ stem: this.#stem, ending: this.#ending } = splitName(name));
    const numbers = first > 0 ? this.#numbersOnDisk() : [];
    this.#earlier = leadsUpTo(numbers.map(Number), first, every) ? numbers : [];
    this.#digits = this.#earlier.reduce((most, number) => Math.max(most, number.length), String(last).length);
  }

  /** `board.rle.gz` becomes `board-0200.rle.gz`. */
  nameAt(generation: number): string {
    return this.#nameWith(String(generation).padStart(this.#digits, '0'));
  }

  /** Whether a file would be replaced or renamed for some generation after the span's first. */
  hasFilesAhead(schedule: Schedule, { first, last }: Span): boolean {
    if (this.#earlier.some((number) => Number(number) > first)) return true;
    for (let due = first + 1 + generationsUntilDue(schedule, first + 1); due <= last; due += schedule.every) {
      if (lstatSync(this.nameAt(due), { throwIfNoEntry: false })) return true;
    }
    return false;
  }

  /** Renames the earlier copies whose numbers are too short, never onto another file. Returns how many it renamed. */
  padEarlierNumbers(upToGeneration = Number.POSITIVE_INFINITY): number {
    let renamed = 0;
    for (const number of this.#earlier) {
      const [name, padded] = [this.#nameWith(number), this.#nameWith(number.padStart(this.#digits, '0'))];
      if (Number(number) > upToGeneration || existsSync(padded)) continue;
      try {
        renameSync(name, padded);
        renamed++;
      } catch (error) {
        explainSystemError(`rename ${name}`, error);
      }
    }
    return renamed;
  }

  #nameWith(number: string): string {
    return `${this.#stem}-${number}${this.#ending}`;
  }

  #numbersOnDisk(): string[] {
    const prefix = `${this.#stem}-`;
    try {
      return readdirSync(dirname(prefix))
        .filter((name) => name.startsWith(basename(prefix)) && name.endsWith(this.#ending))
        .map((name) => name.slice(basename(prefix).length, -this.#ending.length))
        .filter((number) => /^\d+$/.test(number));
    } catch {
      // A folder may take files and yet not list them.
      return [];
    }
  }
}
