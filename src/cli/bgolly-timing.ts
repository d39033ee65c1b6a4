/** The benchmark's rows that need bgolly, Golly's command. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withSoup } from '../bench/contender.ts';
import { atMost, DEFAULT_BENCHMARK_SIZE, longRounds, measure, timeMs } from '../bench/method.ts';
import type { Measurement } from '../bench/report.ts';
import type { EngineFactory } from '../core/engine.ts';
import { isDeviceRefusal } from '../core/errors.ts';
import { clamp, type Size } from '../core/geometry.ts';
import { fillNewEngine } from '../core/new-engine.ts';
import { stageOf, type TaskOptions } from '../core/task.ts';
import { formatCount } from '../core/text.ts';
import { placePattern, writePattern } from '../formats/place.ts';
import { readPattern } from '../formats/read.ts';
import { writeBoard } from '../formats/write.ts';
import { bgolly, bgollyName, findGollyPattern, TURING_MACHINE } from './bgolly.ts';
import { FileBlob } from './files/file-blob.ts';
import { makeScratchFolder } from './files/scratch.ts';

const SOUP_GENERATIONS = 256;
/** bgolly's speed per cell barely depends on the size, so a larger soup would only make the benchmark longer. */
const LARGEST_SOUP_SIDE = 4096;

/** The machine takes 11,040 generations for each of its own steps. */
const TURING_GENERATIONS = 2 * 11_040;
const TURING_SIDE = { least: 4096, most: 32_768 };

/** Gives no rows if bgolly is not installed, and none for the Turing machine without Golly's patterns. */
export async function timeBgolly(size: Size, createEngine: EngineFactory, task: TaskOptions): Promise<Measurement[]> {
  const soup = await timeSoup(atMost(size, LARGEST_SOUP_SIDE), createEngine, stageOf(task, 0, 0.5));
  const turingFile = findGollyPattern(TURING_MACHINE);
  if (!soup || !turingFile) return soup ? [soup] : [];
  const turing = await timeTuringMachine(turingFile, size, createEngine, stageOf(task, 0.5, 1)).catch((error) => {
    // Its board may be past --memory, which is no reason to lose the other rows.
    if (!isDeviceRefusal(error)) throw error;
    return [];
  });
  return [soup, ...turing];
}

async function timeSoup(size: Size, createEngine: EngineFactory, task: TaskOptions): Promise<Measurement | null> {
  const name = await bgollyName();
  if (!name) return null;
  const file = join(makeScratchFolder().path, 'soup.rle');
  const engine = await withSoup(createEngine(size), {});
  await writeFile(file, writeBoard(engine, 'rle')).finally(() => engine.dispose());

  const timeRun = await timerFor(file, SOUP_GENERATIONS);
  const timesMs: number[] = [];
  await longRounds(task, async () => void timesMs.push(await timeRun()));
  const label = `${name}, first ${SOUP_GENERATIONS} generations`;
  return measure({ id: 'bgolly', label, size }, SOUP_GENERATIONS, timesMs);
}

/** QuickLife runs it on the plane. Its speed is given for the same board, so that the two rows compare. */
async function timeTuringMachine(
  file: string,
  soupSize: Size,
  createEngine: EngineFactory,
  task: TaskOptions,
): Promise<Measurement[]> {
  // A smaller soup asks for a shorter benchmark.
  const scale = Math.min(Math.max(soupSize.width, soupSize.height) / DEFAULT_BENCHMARK_SIZE.width, 1);
  const side = clamp(Math.round(scale * TURING_SIDE.most), TURING_SIDE.least, TURING_SIDE.most);
  const size = { width: side, height: side };
  const generations = Math.ceil(scale * TURING_GENERATIONS);
  const pattern = await readPattern(new FileBlob(file));
  const { area } = placePattern(pattern, size);
  const timeQuickLife = await timerFor(file, generations);
  const [ownMs, quickLifeMs]: [number[], number[]] = [[], []];
  await longRounds(task, async () => {
    const engine = await fillNewEngine(createEngine, size, {}, (made) => writePattern(made, pattern, area));
    ownMs.push(await timeMs(() => engine.step(generations)).finally(() => engine.dispose()));
    quickLifeMs.push(await timeQuickLife());
  });
  const label = `Turing machine, first ${formatCount(generations)} generations`;
  return [
    measure({ id: 'turing-bgolly', label: "Turing machine in bgolly's QuickLife", size }, generations, quickLifeMs),
    measure({ id: 'turing', label, size }, generations, ownMs),
  ];
}

/** Gives a function that times one run of QuickLife, leaving out the time to read the file. */
async function timerFor(file: string, generations: number): Promise<() => Promise<number>> {
  const timeRun = (length: number): Promise<number> => timeMs(() => bgolly('-q', '-q', '-m', String(length), file));
  const readingMs = Math.min(await timeRun(0), await timeRun(0));
  return async () => Math.max((await timeRun(generations)) - readingMs, 1);
}
