import type { Board } from '../../../core/board.ts';
import { stageOf, type TaskOptions } from '../../../core/task.ts';
import { formatCount } from '../../../core/text.ts';
import { cpuEngines } from '../../../engines/cpu/engine.ts';
import { writeBoard } from '../../../formats/write.ts';
import { lastCheckpointOf, replayRecord, updatesToReplay } from '../../../simulation/history/history.ts';
import type { App } from '../../app.ts';
import { cpuRefusalOf } from '../../device.ts';
import { fileNameFor, saveFile } from '../../services/download.ts';

/** A few seconds of the CPU engine's time. */
const MOST_UPDATES_TO_REPLAY = 2 ** 34;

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
    if (updatesToReplay(record) <= MOST_UPDATES_TO_REPLAY && !cpuRefusalOf(simulation.state)) {
      const engine = await replayRecord(record, cpuEngines(), stageOf(task, 0, 0.8));
      return save(engine, stageOf(task, 0.8, 1)).finally(() => engine.dispose());
    }
    const checkpoint = lastCheckpointOf(record);
    await save(checkpoint, task);
    notices.show(`The file holds the last checkpoint, of generation ${formatCount(checkpoint.generation)}.`);
  });
}
