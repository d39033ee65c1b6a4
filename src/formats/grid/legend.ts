import { quote } from '../../core/text.ts';
import { type Cells, isAllNumbers } from './fields.ts';
import { DEAD_SYMBOLS, LIVE_SYMBOLS, SYMBOLS } from './symbols.ts';

/** The symbols that a grid has used so far. It may have one for dead cells and one for live ones. */
export class Legend {
  dead = '';
  /** More than one only in plaintext, where `O`, `o` and `*` are all in use, and in either case of `X`. */
  live = '';
  #unseen = /[^ ]/;

  /** A grid of numbers is a whole board. A drawing is only a pattern. */
  get isNumeric(): boolean {
    return /^0?1?$/.test(this.dead + this.live);
  }

  get isPlaintext(): boolean {
    return /^\.?[Oo*]*$/.test(this.dead + this.live) && !this.isNumeric;
  }

  /** Whether the row is a sound one in other symbols. */
  isOtherThan(row: Cells): boolean {
    const trial = new Legend();
    trial.learn({ cells: this.dead + this.live });
    return !row.stranger && trial.learn(row) !== undefined;
  }

  /** Takes in the row's symbols, and gives what is wrong with it, if anything. */
  learn({ cells, stranger }: Cells): string | undefined {
    for (let symbol = this.#unseen.exec(cells)?.[0]; symbol; symbol = this.#unseen.exec(cells)?.[0]) {
      if (DEAD_SYMBOLS.includes(symbol) && !this.dead) this.dead = symbol;
      else if (LIVE_SYMBOLS.includes(symbol) && /^(.|[Oo*]+|[Xx]+)$/.test(this.live + symbol)) this.live += symbol;
      else return this.#problemWith(symbol, stranger);
      this.#unseen = new RegExp(`[^ ${this.live}${this.dead}]`);
    }
    return undefined;
  }

  #problemWith(symbol: string, stranger?: string): string {
    const isDead = DEAD_SYMBOLS.includes(symbol);
    const isKnown = isDead || LIVE_SYMBOLS.includes(symbol);
    const name = quote(isKnown ? symbol : (stranger ?? symbol));
    if (
      !isKnown &&
      stranger &&
      [...stranger].every((each) => SYMBOLS.includes(each)) &&
      !isAllNumbers(stranger) &&
      stranger !== '...'
    ) {
      return `${name} is several cells in one field. Part all the cells of a row, or none.`;
    }
    if (this.dead && this.live) {
      return `${name} cannot stand in a row of "${this.dead}" and "${this.live[0]}": it is a third symbol.`;
    }
    if (!isKnown) return `${name} cannot stand in a row of cells, which are 0 and 1, or symbols such as "." and "O".`;
    const [other, state] = isDead ? [this.dead, 'dead'] : [this.live[0], 'live'];
    return `${name} and "${other}" both stand for ${state} cells. Write the grid in "." and "O", or in 0 and 1.`;
  }
}
