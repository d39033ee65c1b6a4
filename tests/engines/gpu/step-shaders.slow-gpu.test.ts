import { expect, onTestFinished, test, vi } from 'vitest';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { shouldShareEdges } from '../../../src/engines/gpu/edge-sharing.ts';
import { onBothEngines } from './both-engines.ts';

// The other tests run the two-input circuit, with edges shared where the driver allows.
test.each([{ circuit: 'three-input' }, { circuit: 'two-input', sharesEdges: false }])(
  'the step shader with %o equals the reference',
  async (tuning) => {
    await onBothEngines({ width: 131, height: 77 }, tuning, async (both, compare) => {
      for (const density of [0.2, 0.5, 0.8]) {
        await both('randomize', { density, seed: 3 });
        await both('step', 9);
        await compare();
      }
    });
  },
);

test('edges are shared on llvmpipe, and not on SwiftShader, which takes one derivative for two rows', () => {
  const device = new GpuDevice();
  onTestFinished(() => device.dispose());
  const isShared = shouldShareEdges(device.context);
  if (/llvmpipe|SwiftShader/.test(device.renderer)) expect(isShared).toBe(device.renderer.includes('llvmpipe'));
});

test('a run that changes its circuit after a race stays exact, and the race leaves no texture behind', async () => {
  // The clock goes by the draws: those of the three-input circuit take half as long.
  let now = 0;
  const device = new GpuDevice({ clock: () => now });
  onTestFinished(() => device.dispose());
  const { context } = device;
  const draw = context.draw.bind(context);
  let lastStep = null;
  vi.spyOn(context, 'draw').mockImplementation((shader, what) => {
    const share = what.areas?.reduce((sum, { width, height }) => sum + (width * height) / 2 ** 13, 0);
    if (shader.name.startsWith('step')) {
      lastStep = shader.fragment.includes('sumOfThree') ? 'three-input' : 'two-input';
      now += share * (lastStep === 'three-input' ? 250 : 500);
    }
    draw(shader, what);
  });
  const hashAfterRun = async (tuning) => {
    const engine = await device.createTunedEngine({ width: 2048, height: 2048 }, { quietChecks: 'never', ...tuning });
    await engine.randomize({ density: 0.4, seed: 1 });
    await engine.step(200);
    return engine.hash().finally(() => engine.dispose());
  };

  const timed = await hashAfterRun({});
  expect([device.timedCircuit.circuit, lastStep]).toEqual(['three-input', 'three-input']);
  expect(timed).toBe(await hashAfterRun({ circuit: 'two-input' }));
  expect(context.objects.counts().textures).toBe(0);
});
