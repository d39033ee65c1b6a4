import { quote } from '../core/text.ts';
import { type Line, lineError } from './io/lines.ts';

/** In formats with no closing mark, prose ends the pattern. Cells after it show that it was a broken line instead. */
export class ProseGuard {
  readonly #expected: string;
  #prose: Line | null = null;

  /** `expected` says what a line should be, as in "a row of cells". */
  constructor(expected: string) {
    this.#expected = expected;
  }

  sawProse(line: Line): void {
    this.#prose ??= line;
  }

  sawCells(): void {
    if (this.#prose) throw this.refuse(this.#prose);
  }

  refuse(line: Line): Error {
    return lineError(line.number, `${quote(line.text)} is not ${this.#expected}.`);
  }
}
