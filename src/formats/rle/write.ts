import type { Board, Patch } from '../../core/board.ts';
import type { Point, Size } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import { spellRuleOnTorus } from '../../core/rules/surface.ts';
import { stageOf, type TaskOptions } from '../../core/task.ts';
import { commentLines } from '../description.ts';
import { type Bytes, ByteWriter, digitCount, encodeLines } from '../io/bytes.ts';
import { type Description, gollyRect, ORIGIN } from '../pattern.ts';
import { bandsToRuns, boardToRuns, type RunBatch, type Runs } from '../runs.ts';
import { tallyBoard } from '../tally.ts';

const LONGEST_LINE = 70;

export async function* writeRle(board: Board, description: Description, task: TaskOptions): AsyncGenerator<Bytes> {
  const { bounds } = await tallyBoard(board, stageOf(task, 0, 0.2));
  const corner = gollyRect(board);
  yield encodeLines([
    `#CXRLE Pos=${corner.x + bounds.x},${corner.y + bounds.y} Gen=${board.generation}`,
    ...commentLines(description),
    `x = ${bounds.width}, y = ${bounds.height}, rule = ${spellRuleOnTorus(board.rule, board)}`,
  ]);
  yield* encodeRuns(boardToRuns(board, stageOf(task, 0.2, 1)), bounds);
}

/** RLE with neither torus nor place, as people paste it into Golly or a forum. */
export async function bandsToRle(size: Size, bands: Iterable<Patch>, rule: Rule, task?: TaskOptions): Promise<string> {
  const decoder = new TextDecoder();
  let text = `x = ${size.width}, y = ${size.height}, rule = ${rule.name}\n`;
  for await (const bytes of encodeRuns(bandsToRuns(bands, task), ORIGIN)) text += decoder.decode(bytes);
  return text;
}

export async function* encodeRuns(runs: Runs, corner: Point): AsyncGenerator<Bytes> {
  const encoder = new RunEncoder(corner);
  for await (const batch of runs) yield encoder.encode(batch);
  yield encoder.finish();
}

class RunEncoder {
  readonly #output = new ByteWriter();
  readonly #left: number;
  #x: number;
  #y: number;
  #column = 0;

  constructor(corner: Point) {
    this.#left = corner.x;
    this.#x = corner.x;
    this.#y = corner.y;
  }

  encode(batch: RunBatch): Bytes {
    for (let run = 0; run < batch.count; run++) {
      if (batch.y(run) > this.#y) {
        this.#write(batch.y(run) - this.#y, '$');
        this.#x = this.#left;
        this.#y = batch.y(run);
      }
      if (batch.x(run) > this.#x) this.#write(batch.x(run) - this.#x, 'b');
      this.#write(batch.length(run), 'o');
      this.#x = batch.x(run) + batch.length(run);
    }
    return this.#output.take();
  }

  finish(): Bytes {
    this.#write(1, '!');
    this.#output.character('\n');
    return this.#output.take();
  }

  #write(count: number, symbol: string): void {
    const length = count > 1 ? digitCount(count) + 1 : 1;
    if (this.#column + length > LONGEST_LINE) {
      this.#output.character('\n');
      this.#column = 0;
    }
    if (count > 1) this.#output.integer(count);
    this.#output.character(symbol);
    this.#column += length;
  }
}
