import { Bitmap } from '../core/bitmap.ts';
import { type Size, wholeRect } from '../core/geometry.ts';
import { fillOrDispose } from '../core/new-engine.ts';
import { parseRule } from '../core/rules/parse.ts';
import type { TaskOptions } from '../core/task.ts';
import type { GpuDevice } from '../engines/gpu/device.ts';
import type { GpuEngine } from '../engines/gpu/engine.ts';
import type { Tuning } from '../engines/gpu/tuning.ts';
import { boardCopier, TextbookLife } from './baselines.ts';
import { type Contender, LIFE_LIKE, withSoup } from './contender.ts';
import { atMost } from './method.ts';
import type { ContenderId } from './report.ts';

const LARGE: Size = { width: 16_384, height: 16_384 };
/** On so small a board, counting costs most beside the stepping. Both run for the same generations. */
const SMALL = { size: { width: 256, height: 256 }, generations: 2048 };
const ACORN = Bitmap.fromRows(['.O.....', '...O...', 'OO..OOO']);
const HENSEL = 'B3/S2-i34q';

export function gpuContenders(device: GpuDevice, size: Size, task: TaskOptions): Contender[] {
  const soup = (made: Promise<GpuEngine>): Promise<GpuEngine> => withSoup(made, task);
  const onGpu = (id: ContenderId, label: string, board: Size, rule = 'B3/S23'): Contender => ({
    id,
    label,
    size: board,
    sharesDevice: true,
    start: () => soup(device.createEngine({ ...board, rule: parseRule(rule) })),
  });
  const tuned = (id: ContenderId, label: string, tuning: Partial<Tuning>): Contender => ({
    id,
    label,
    size,
    sharesDevice: true,
    start: () => soup(device.createTunedEngine(size, tuning)),
  });

  // It gets a smaller board, since it spends 32 bits on a cell. Its speed does not depend on the size.
  const textbookSize = atMost(size, Math.min(4096, device.context.maxTextureSize));

  return [
    onGpu('shader', 'Torus Life shader', size),
    tuned('two-input', 'Circuit of two-input gates', { circuit: 'two-input' }),
    tuned('three-input', 'Circuit of three-input gates', { circuit: 'three-input' }),
    tuned('no-skipping', 'Without skipping quiet regions', { quietChecks: 'never' }),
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
      sharesDevice: true,
      async start() {
        const engine = await soup(device.createEngine(size));
        return { step: boardCopier(engine.textures), dispose: () => engine.dispose() };
      },
    },
    onGpu('awkward-size', 'Awkward size', { width: size.width + 3, height: Math.max(1, size.height - 3) }),
    onGpu('life-like', `Life-like rule ${LIFE_LIKE}`, size, LIFE_LIKE),
    onGpu('hensel', `Hensel rule ${HENSEL}`, size, HENSEL),
    { ...onGpu('small-soup', 'Small soup', SMALL.size), ...SMALL },
    {
      id: 'counted',
      label: 'Small soup, counting every generation',
      ...SMALL,
      async start() {
        const engine = await soup(device.createEngine(SMALL.size));
        return {
          step: (generations, options) => engine.step(generations, { ...options, onTurnovers: () => undefined }),
          dispose: () => engine.dispose(),
        };
      },
    },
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
