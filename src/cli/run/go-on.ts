import type { Rect } from '../../core/geometry.ts';
import type { RunOptions } from './options.ts';
import { optionsWithoutUse } from './outputs.ts';
import type { SavedBoard } from './recorder.ts';
import { generationsUntilDue } from './series.ts';
import type { Run } from './under-way.ts';

/** The saved board stands in for these options. */
type BoardOption = 'size' | 'rule' | 'random' | 'seed';

/** The arguments of the command that goes on from `board`, and ends with the files of an unbroken run. */
export function argumentsToGoOn(
  { plan, recorder, wake }: Run,
  board: SavedBoard,
  earlierRows: string | undefined,
): string[] {
  const { command, options, lastGeneration, outputs } = plan;
  const { engine, memory } = options;
  const { copies } = outputs;
  const out = options.out?.filter((name) => !recorder.finished.has(name)) ?? [];
  const isBetweenCopies = copies && generationsUntilDue(copies, board.generation) > 0;

  // The type makes the compiler ask about every option that is added to `run`.
  const carried: Record<Exclude<keyof RunOptions, BoardOption>, string[]> = {
    generations: flag('-n', lastGeneration - board.generation),
    untilSettled: options.untilSettled ? ['--until-settled'] : [],
    engine: flag('--engine', engine === 'auto' ? undefined : engine),
    threads: flag('--threads', options.threads),
    memory: memoryFlag(memory),
    out: out.flatMap((name) => flag('-o', name)),
    every: flag('--every', copies?.every),
    everyFrom: flag('--every-from', isBetweenCopies ? copies.origin : undefined),
    csv: flag('--csv', options.csv),
    continueCsv: flag('--continue-csv', earlierRows),
    onPlane: flag('--on-plane', spellRegion(wake?.regionAt(board.generation))),
    region: flag('--region', spellRegion(options.region)),
    scale: flag('--scale', options.scale),
    theme: flag('--theme', options.theme),
    stride: flag('--stride', options.stride),
    delay: flag('--delay', options.delay),
    json: options.json ? ['--json'] : [],
  };
  const needless: readonly string[] = optionsWithoutUse({ ...options, out }).map(({ option }) => option);
  const file = board.name.startsWith('-') ? `./${board.name}` : board.name;
  return [command, file, ...Object.entries(carried).flatMap(([name, words]) => (needless.includes(name) ? [] : words))];
}

function spellRegion(region: Rect | undefined): string | undefined {
  return region && [region.x, region.y, region.width, region.height].join(',');
}

export function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [name, String(value)];
}

export function memoryFlag(memory: number | undefined): string[] {
  return flag('--memory', memory && `${Math.ceil(memory / 2 ** 10)}KiB`);
}
