/** Keeps the work of a run whose own files cannot hold it, and says where it is. */

import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Engine } from '../../core/engine.ts';
import { DeviceError } from '../../core/errors.ts';
import { cutAlongGrid, wholeRect } from '../../core/geometry.ts';
import { isSparse } from '../../core/sparse.ts';
import { formatCount } from '../../core/text.ts';
import { writeBoard } from '../../formats/write.ts';
import { commandLine } from '../shell.ts';
import { report, reportCommand, withProgress } from '../terminal.ts';
import { interruptedName } from './file-names.ts';
import { argumentsToGoOn } from './go-on.ts';
import type { Encode } from './outputs.ts';
import type { KeptRows, Recorder, SavedBoard } from './recorder.ts';
import { setAsideOlderWork } from './set-aside.ts';
import type { Run } from './under-way.ts';

const MOST_CELLS_IN_SNAPSHOT = 2 ** 32;
const ROWS_PER_ESTIMATE = 1024;

/** For a run that was stopped, or that lost its engine. */
export async function salvageUnfinishedRun(run: Run): Promise<void> {
  const { plan, recorder } = run;
  const { out = [] } = plan.options;
  const snapshot = await keepBoard(run, out).catch((error: unknown) => {
    // The board has gone with the browser or the GPU.
    if (!(error instanceof DeviceError)) throw error;
  });
  const rows = keepRows(recorder);
  const board = snapshot ?? lastResumableCopy(recorder);
  if (rows && out.length === 0) report('notice', 'The board was not kept, since the run has no --out.');
  if (!board) return;

  const { animation, csv } = plan.outputs;
  const earlierRows = rows && rows.lastGeneration >= board.generation ? rows.name : undefined;
  if (csv && earlierRows === undefined) {
    report('notice', `Some rows were not kept, so ${csv.name} will hold only the rest of the run.`);
  }
  if (animation && !recorder.finished.has(animation.name)) {
    report('notice', `The frames so far were not kept, so ${animation.name} will show only the rest of the run.`);
  }
  reportCommand('To go on, run:', commandLine(argumentsToGoOn(run, board, earlierRows)));
}

/** For a run that reached its end. It does nothing if all its files were written. */
export async function salvageFailedFiles(run: Run): Promise<void> {
  const { plan, recorder } = run;
  const { stills } = plan.outputs;
  const missing = stills.map(({ name }) => name).filter((name) => !recorder.finished.has(name));
  const isBoardSafe = stills.some(({ name, isResumable }) => isResumable && recorder.finished.has(name));
  if (!isBoardSafe) await keepBoard(run, missing);
  keepRows(recorder);
}

/** Writes the board beside each of `files`; failing that, in the temporary folder. */
async function keepBoard({ engine, plan, recorder }: Run, files: readonly string[]): Promise<SavedBoard | undefined> {
  const { start, options } = plan;
  const { description, bookmarks } = start;
  const [format, extension] = (await isVastAsSnapshot(engine))
    ? (['macrocell', '.mc'] as const)
    : (['snapshot', '.json'] as const);
  const kept: string[] = [];
  const encode: Encode = (board, task) =>
    kept[0] ? createReadStream(kept[0]) : writeBoard(board, format, { ...task, description, bookmarks });
  const keepAs = async (name: string): Promise<void> => {
    if (await withProgress(`Writing ${name}`, (task) => recorder.writeStill(name, encode, task))) kept.push(name);
  };

  const askedFor = options.out?.map((name) => resolve(name));
  const beside = new Set(files.map((file) => interruptedName(file, extension)));
  const names = [...beside].filter((name) => !askedFor?.includes(resolve(name)));
  setAsideOlderWork(names, plan.file);
  for (const name of names) await keepAs(name);
  if (files.length > 0 && kept.length === 0)
    await keepAs(join(tmpdir(), `board-${randomUUID()}.interrupted${extension}`));

  const [name] = kept;
  const { generation } = engine;
  if (name === undefined) return undefined;
  report('notice', `The board of generation ${formatCount(generation)} is kept in ${kept.join(' and ')}.`);
  return { name, generation, isResumable: true };
}

/** A snapshot spells out each band from its first live cell to its last, which on HashLife's boards can take an hour. */
async function isVastAsSnapshot(engine: Engine): Promise<boolean> {
  if (!isSparse(engine) || engine.width * engine.height <= MOST_CELLS_IN_SNAPSHOT) return false;
  let cells = 0;
  for (const band of cutAlongGrid(wholeRect(engine), { width: engine.width, height: ROWS_PER_ESTIMATE })) {
    const box = await engine.liveBox(band);
    cells += box ? box.width * box.height : 0;
    if (cells > MOST_CELLS_IN_SNAPSHOT) return true;
  }
  return false;
}

function keepRows(recorder: Recorder): KeptRows | undefined {
  const rows = recorder.keepRows();
  if (rows) report('notice', `The rows up to generation ${formatCount(rows.lastGeneration)} are kept in ${rows.name}.`);
  return rows;
}

/** Names the last numbered copies, and picks the latest from which the run can go on. */
function lastResumableCopy({ lastCopies }: Recorder): SavedBoard | undefined {
  const copies = lastCopies.sort((a, b) => b.generation - a.generation);
  for (const { name, generation } of copies) {
    report('notice', `The last numbered copy is ${name}, of generation ${formatCount(generation)}.`);
  }
  return copies.find(({ isResumable }) => isResumable);
}
