/** Pictures of saves. They are drawn when asked for, from the save itself, so they cannot be out of date. */
import type { EngineFactory } from '../../../core/engine.ts';
import { clamp, type Point, type Rect, type Size } from '../../../core/geometry.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { ThemeId } from '../../../core/themes.ts';
import { openCpu } from '../../../engines/cpu/open.ts';
import { planPicture } from '../../../formats/pictures/plan.ts';
import type { CellSource } from '../../../formats/pictures/raster.ts';
import { tallyBoard } from '../../../formats/tally.ts';
import {
  type BoardRecord,
  lastCheckpointOf,
  replayRecord,
  setupAfter,
  updatesToReplay,
} from '../../../simulation/history/history.ts';
import type { Jumper } from '../../../simulation/jumps/jumper.ts';
import { collectBlob } from '../../services/download.ts';
import type { Save } from './store.ts';

export interface Preview {
  readonly picture: Blob;
  /** The generation in the picture. It is an earlier one than the save's if that would take too long to reach. */
  readonly generation: number;
  /** That of the save's own generation, if it was counted. */
  readonly population: number | null;
}

interface PreviewOptions {
  readonly createEngine: EngineFactory;
  readonly jumper: Jumper;
  readonly theme: ThemeId;
  readonly signal: AbortSignal;
}

const PIXELS = 128;
/** A picture shows at least this many cells each way, so that one cell does not fill it. */
const LEAST_SIDE = 16;
/** The CPU does this much sooner than the GPU would have compiled a shader for the board's rule. */
const MOST_UPDATES_ON_CPU = 2 ** 28;
/** The limits on the GPU's work for one picture: a board of 16,384², and a short wait. */
const MOST_CELLS_TO_REPLAY = 2 ** 28;
const LONGEST_REPLAY_MS = 5000;

/** All the live cells of the saved board, or for a board past the limits the middle of its view at its last checkpoint. */
export async function previewOf({ summary, record }: Save, options: PreviewOptions): Promise<Preview> {
  const { theme, signal } = options;
  if (updatesToReplay(record) <= MOST_UPDATES_ON_CPU) return replayed(record, { ...options, createEngine: openCpu() });
  const { width, height } = setupAfter(record);
  if (Math.max(width * height, record.start.width * record.start.height) <= MOST_CELLS_TO_REPLAY) {
    const timeout = AbortSignal.timeout(LONGEST_REPLAY_MS);
    try {
      return await replayed(record, { ...options, signal: AbortSignal.any([signal, timeout]) });
    } catch (error) {
      if (error !== timeout.reason) throw error;
    }
  }
  const board = lastCheckpointOf(record);
  const picture = await draw(board, squareRound(summary.view, PIXELS / 2, board), theme, { signal });
  return { picture, generation: board.generation, population: summary.population };
}

async function replayed(
  record: BoardRecord,
  { createEngine, jumper, theme, signal }: PreviewOptions,
): Promise<Preview> {
  const engine = await replayRecord(record, createEngine, { signal }, jumper);
  try {
    const { population, bounds } = await tallyBoard(engine, { signal });
    const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
    const region = squareRound(middle, Math.max(bounds.width + 2, bounds.height + 2, LEAST_SIDE), engine);
    return { picture: await draw(engine, region, theme, { signal }), generation: engine.generation, population };
  } finally {
    engine.dispose();
  }
}

/** Moved and cut so that it lies on the board without wrapping. */
function squareRound(middle: Point, side: number, board: Size): Rect {
  const [width, height] = [Math.min(side, board.width), Math.min(side, board.height)];
  const x = clamp(Math.floor(middle.x - width / 2), 0, board.width - width);
  const y = clamp(Math.floor(middle.y - height / 2), 0, board.height - height);
  return { x, y, width, height };
}

async function draw(board: CellSource & Size, region: Rect, theme: ThemeId, task: TaskOptions): Promise<Blob> {
  const fit = PIXELS / Math.max(region.width, region.height);
  const plan = planPicture('png', board, { region, theme, scale: fit < 1 ? fit : Math.floor(fit) });
  const { encodePng } = await import('../../../formats/pictures/png.ts');
  return collectBlob(encodePng(board, plan, task), 'image/png');
}
