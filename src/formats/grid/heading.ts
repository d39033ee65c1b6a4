/** The lines above a grid, which may give its size and its generation as well as a title and a rule. */
import { isSameSize, type Size } from '../../core/geometry.ts';
import { formatSize } from '../../core/text.ts';
import { isComment, type TextLine } from '../io/lines.ts';
import { checkArraySize } from '../limits.ts';
import { JUDGED_LENGTH, RLE_HEADER } from '../line-kinds.ts';
import type { Metadata } from '../metadata.ts';
import { readCommentOrProse } from '../prose.ts';
import { parseSizeLine, type StatedSide } from '../size-line.ts';

/** Such as `Generation 7:`, `--- Gen 7 ---` or `# Generation 7 (5 alive)`. In plaintext's comments it is only a remark. */
const GENERATION = /^[-=#*\s]*gen(?:eration)?\s*[:=#]?\s*(\d+)\s*(?:\(.*\))?[-=:*,;\s]*$/i;

export class Heading {
  hasTitle = false;
  readonly #metadata: Metadata;
  readonly #sides: StatedSide[] = [];
  #sizeLine: TextLine | undefined;
  /** A size in a comment or an RLE header, which sets no torus. */
  #remark: { line: TextLine; lengths: number[] } | undefined;

  constructor(metadata: Metadata) {
    this.#metadata = metadata;
  }

  get statesSize(): boolean {
    return this.#sizeLine !== undefined;
  }

  read(line: TextLine): void {
    const text = line.text.slice(0, JUDGED_LENGTH);
    const generation = GENERATION.exec(text)?.[1];
    if (generation) this.#metadata.setGeneration(generation, line.number);
    if (isComment(text)) {
      // With a comma it may be the end of a date.
      if (!text.includes(', ')) this.#noteSize(line, text.slice(1));
      readCommentOrProse(line, this.#metadata, 'above');
    } else if (RLE_HEADER.test(text)) {
      // Its x and y are a box round the cells, and not a board.
      const [, box = '', rule] = /^(.*?)(rule.*)?$/i.exec(text) ?? [];
      this.#noteSize(line, box.replace(/[xy]/gi, ''));
      if (rule) readCommentOrProse({ ...line, text: rule }, this.#metadata, 'above');
    } else if (!generation) this.#readSizeOrTitle(line);
  }

  #readSizeOrTitle(line: TextLine): void {
    const sides = parseSizeLine(line.text);
    if (sides && this.#sides.length + sides.length <= 2) {
      this.#sides.push(...sides);
      this.#sizeLine ??= line;
    } else {
      // Excel reads the separator from such a line.
      this.hasTitle ||= !/^"?sep=/.test(line.text);
      readCommentOrProse(line, this.#metadata, 'above');
    }
  }

  #noteSize(line: TextLine, text: string): void {
    const lengths = parseSizeLine(text)?.map(({ length }) => length);
    if (lengths?.length === 2) this.#remark ??= { line, lengths };
  }

  isSize(size: Size): boolean {
    return this.#readings().some((reading) => isSameSize(reading, size));
  }

  /**
   * The torus that the size line names, if the grid agrees. Programs differ on which side comes first, so the grid
   * decides. A drawing may leave out dead cells, and so be smaller.
   */
  torusFor(grid: Size, isDrawing: boolean): Size | null {
    const line = this.#sizeLine;
    if (!line) {
      const remark = this.#remark;
      const isLarger = remark && Math.max(...remark.lengths) > Math.max(grid.width, grid.height);
      if (isLarger)
        this.#metadata.doubt(
          remark.line,
          `it could be the board's size, but only the ${formatSize(grid)} grid was read`,
        );
      return null;
    }
    if (this.isSize(grid)) return grid;
    const roomy = this.#readings().filter(
      ({ width, height }) => isDrawing && width >= grid.width && height >= grid.height,
    );
    const asHigh = roomy.find(({ height }) => height === grid.height);
    if (asHigh && roomy.every(({ width }) => width === asHigh.width)) return checkArraySize(asHigh);

    // A lone number is as likely to count the cells or the generations.
    const torus = this.#sides.length === 2 ? (asHigh ?? roomy[0]) : undefined;
    const outcome = torus ? `it was put at the top left of a ${formatSize(torus)} board` : 'the line was skipped';
    this.#metadata.doubt(line, `it could be a size, but the grid is ${formatSize(grid)}, so ${outcome}`);
    return torus ? checkArraySize(torus) : null;
  }

  /** The likelier first: `20x10` is 20 wide, as in our own sizes, and `3 6` is 3 high, as in the Life kata. */
  #readings(): Size[] {
    const [first, second = first] = this.#sides;
    if (!first || !second) return [];
    const wideFirst = { width: first.length, height: second.length };
    const highFirst = { width: second.length, height: first.length };
    if (first.side) return [first.side === 'width' ? wideFirst : highFirst];
    return /\d\s*(?:[x×*]|by)/i.test(this.#sizeLine?.text ?? '') ? [wideFirst, highFirst] : [highFirst, wideFirst];
  }
}
