import { Bitmap } from '../core/bitmap.ts';
import type { Engine } from '../core/engine.ts';
import { type Size, wholeRect } from '../core/geometry.ts';
import { fillOrDispose } from '../core/new-engine.ts';
import { parseRule } from '../core/rules/parse.ts';
import type { TaskOptions } from '../core/task.ts';
import type { GpuDevice } from '../engines/gpu/device.ts';
import { createReferenceEngine } from '../engines/reference/engine.ts';
import { boardCopier, TextbookLife } from './baselines.ts';
import { atMost, BENCHMARK_SOUP } from './method.ts';
import type { ContenderId } from './report.ts';

export interface Contender {
  readonly id: ContenderId;
  readonly label: string;
  readonly size: Size;
  /** The length of a run. Without it, the benchmark finds one that it can time well. */
  readonly generations?: number;
  /** Makes its board, ready to be timed. */
  start(): Promise<Pick<Engine, 'step' | 'dispose'>>;
}

const LARGE: Size = { width: 16_384, height: 16_384 };
const ACORN = Bitmap.fromRows(['.O.....', '...O...', 'OO..OOO']);
const LIFE_LIKE = 'B3678/S34678';
const HENSEL = 'B3/S2-i34q';

export function contenders(device: GpuDevice, size: Size, task: TaskOptions): Contender[] {
  const soup = async <Made extends Engine>(made: Promise<Made>): Promise<Made> =>
    fillOrDispose(await made, (engine) => engine.randomize(BENCHMARK_SOUP, task));
  const onGpu = (id: ContenderId, label: string, board: Size, rule = 'B3/S23'): Contender => ({
    id,
    label,
    size: board,
    start: () => soup(device.createEngine({ ...board, rule: parseRule(rule) })),
  });

  // These two get smaller boards, since they spend 32 and 8 bits on a cell. Their speed does not depend on the size.
  const textbookSize = atMost(size, Math.min(4096, device.context.maxTextureSize));
  const referenceSize = atMost(size, 1024);

  return [
    onGpu('shader', 'Torus Life shader', size),
    {
      id: 'no-skipping',
      label: 'Without skipping quiet regions',
      size,
      start: () => soup(device.createTunedEngine(size, { quietChecks: 'never' })),
    },
    {
      id: 'textbook',
      label: 'Textbook shader',
      size: textbookSize,
      async start() {
        const engine = await soup(device.createEngine(textbookSize));
        const cells = await engine.read(wholeRect(textbookSize)).finally(() => engine.dispose());
        const life = new TextbookLife(device.context, cells);
        await device.context.finish();
        return life;
      },
    },
    {
      id: 'copy',
      label: 'Shader that only copies',
      size,
      async start() {
        const engine = await soup(device.createEngine(size));
        return { step: boardCopier(engine.textures), dispose: () => engine.dispose() };
      },
    },
    {
      id: 'reference',
      label: 'CPU reference',
      size: referenceSize,
      start: () => soup(createReferenceEngine(referenceSize)),
    },
    onGpu('awkward-size', 'Awkward size', { width: size.width + 3, height: Math.max(1, size.height - 3) }),
    onGpu('life-like', `Life-like rule ${LIFE_LIKE}`, size, LIFE_LIKE),
    onGpu('hensel', `Hensel rule ${HENSEL}`, size, HENSEL),
    onGpu('large-soup', 'Large soup', LARGE),
    {
      id: 'large-acorn',
      label: 'Acorn, first 1,000 generations',
      size: LARGE,
      generations: 1000,
      async start() {
        const middle = { x: LARGE.width / 2, y: LARGE.height / 2 };
        return fillOrDispose(await device.createEngine(LARGE), (engine) => engine.write(middle, ACORN));
      },
    },
  ];
}
