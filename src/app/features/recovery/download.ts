import type { Board } from '../../../core/board.ts';
import { stageOf, type TaskOptions } from '../../../core/task.ts';
import { formatCount } from '../../../core/text.ts';
import { createReferenceEngine } from '../../../engines/reference/engine.ts';
import { writeBoard } from '../../../formats/write.ts';
import { type BoardRecord, lastCheckpointOf, sinceLastCheckpoint } from '../../../simulation/history/history.ts';
import { Simulation } from '../../../simulation/simulation.ts';
import type { App } from '../../app.ts';
import { fileNameFor, saveFile } from '../../services/download.ts';

/** A few seconds of the CPU engine's time. */
const MOST_UPDATES_ON_CPU = 2 ** 27;

/** Saves a snapshot without the GPU: of the very board if the CPU can replay it soon, else of its last checkpoint. */
export async function downloadLostBoard({ simulation, tasks, notices }: App): Promise<void> {
  const record = simulation.record();
  if (!record) return;
  const save = (board: Board, task: TaskOptions): Promise<void> => {
    const name = fileNameFor({ ...simulation.state, generation: board.generation }, 'json');
    const bytes = writeBoard(board, 'snapshot', { ...task, description: record.description ?? undefined });
    return saveFile(name, bytes, 'application/json');
  };
  await tasks.run('Writing the board', async (task) => {
    if (suitsCpu(record))
      return replayOnCpu(record, stageOf(task, 0, 0.8), (board) => save(board, stageOf(task, 0.8, 1)));
    const checkpoint = lastCheckpointOf(record);
    await save(checkpoint, task);
    notices.show(`The file holds the last checkpoint, of generation ${formatCount(checkpoint.generation)}.`);
  });
}

function suitsCpu(record: BoardRecord): boolean {
  const { start, edits } = sinceLastCheckpoint(record);
  const sizes = [start, ...edits.flatMap(({ edit }) => (edit.kind === 'resize' ? [edit.size] : []))];
  const cells = Math.max(...sizes.map(({ width, height }) => width * height));
  // Filling and reading the board cost about two generations.
  return cells * (record.generation - start.generation + 2) <= MOST_UPDATES_ON_CPU;
}

async function replayOnCpu(
  record: BoardRecord,
  task: TaskOptions,
  use: (board: Board) => Promise<void>,
): Promise<void> {
  const replay = await Simulation.create(createReferenceEngine, { width: 1, height: 1 });
  try {
    task.signal?.addEventListener('abort', () => replay.cancel());
    replay.subscribe((state) => state.task && task.onProgress?.(state.task.progress));
    await replay.restore(sinceLastCheckpoint(record), 'Replaying');
    await use(replay.state.engine);
  } finally {
    replay.dispose();
  }
}
