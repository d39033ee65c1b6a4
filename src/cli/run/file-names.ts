/** What a file's name says, and the names that a run derives from those it was given. */
import { InputError } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';

export function isCsv(name: string): boolean {
  return /\.csv$/i.test(name);
}

export function checkCsvName(option: string, name: string): void {
  if (!isCsv(name)) throw new InputError(`${option} needs a .csv file, not ${quote(name)}.`);
}

/** `board.rle.gz` has the stem `board` and the ending `.rle.gz`. */
export function splitName(name: string): { stem: string; ending: string } {
  const stem = name.replace(/\.[a-z]+(\.gz)?$/i, '');
  return { stem, ending: name.slice(stem.length) };
}

/** Where unfinished work is kept. Scripts depend on these names. */
export function interruptedName(name: string, extension: '.json' | '.mc' | '.csv'): string {
  return `${splitName(name).stem}.interrupted${extension}`;
}
