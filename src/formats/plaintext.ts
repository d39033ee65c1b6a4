/** Writes plaintext (`.cells`): a drawing in `.` and `O`, with comments after `!`. It is read as any other grid. */

import type { Board } from '../core/board.ts';
import { InputError } from '../core/errors.ts';
import { CONWAY, isSameRule } from '../core/rule.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import { formatBytes, formatSize } from '../core/text.ts';
import { commentLines } from './description.ts';
import { type Bytes, ByteWriter, encodeLines } from './io/bytes.ts';
import { cleanLine } from './io/lines.ts';
import { MAX_FILE_BYTES } from './limits.ts';
import type { Description } from './pattern.ts';
import { findRule } from './rule-line.ts';
import { boardToRuns } from './runs.ts';
import { tallyBoard } from './tally.ts';

export async function* writePlaintext(
  board: Board,
  description: Description,
  task: TaskOptions,
): AsyncGenerator<Bytes> {
  const { bounds } = await tallyBoard(board, stageOf(task, 0, 0.2));
  if (bounds.width * bounds.height > MAX_FILE_BYTES) {
    throw new InputError(
      `A drawing of ${formatSize(bounds)} cells is past the limit of ${formatBytes(MAX_FILE_BYTES)}. ` +
        'Save it as RLE or as a macrocell file.',
    );
  }
  const comments = commentLines(description, { name: '!Name: ', author: '!Author: ', comment: '!' });
  const isAboutRules = (line: string): boolean => /^!\s*rule/i.test(cleanLine(line));
  const isOnlyRule = (line: string): boolean => (findRule(line.slice(1).trim())?.kind ?? 'mentioned') !== 'mentioned';
  const mayMislead = comments.some((line) => isAboutRules(line) || isOnlyRule(line));
  yield encodeLines([
    // A reader drops one blank after the "!". That blank keeps a comment indented, or from being taken for the rule.
    ...comments.map((line) => (isAboutRules(line) || /^!\s/.test(line) ? `! ${line.slice(1)}` : line)),
    ...(isSameRule(board.rule, CONWAY) && !mayMislead ? [] : [`!Rule: ${board.rule.name}`]),
  ]);

  const output = new ByteWriter();
  let { x, y } = bounds;
  // Some programs skip empty lines, so a dead row gets one dot.
  const endRow = (): void => {
    if (x === bounds.x) output.character('.');
    output.character('\n');
    x = bounds.x;
  };
  for await (const batch of boardToRuns(board, stageOf(task, 0.2, 1))) {
    for (let run = 0; run < batch.count; run++) {
      for (; y < batch.y(run); y++) endRow();
      output.repeat('.', batch.x(run) - x);
      output.repeat('O', batch.length(run));
      x = batch.x(run) + batch.length(run);
      if (output.isFull) yield output.take();
    }
  }
  endRow();
  yield output.take();
}
