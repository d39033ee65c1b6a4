import { afterAll, afterEach, expect, vi } from 'vitest';
import { lifeLikeRule } from '../../../src/core/rule.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { expectSameBoards } from '../../support/boards.ts';
import { countedStep } from '../../support/engine-contract.ts';

const device = new GpuDevice();
afterEach(() => expect(device.context.gl.getError()).toBe(0));
afterAll(() => device.dispose());

export const TINY = { sectorSize: 32, tileSide: 3, quietChecks: 'always' };
export const STROBE = lifeLikeRule([0, 1, 3], [2, 3]);

/** Runs `script` with a function that makes one call on both engines and compares the results. */
export async function onBothEngines(setup, tuning, script, createOther = createReferenceEngine) {
  const [gpu, cpu] = await Promise.all([device.createTunedEngine(setup, tuning), createOther(setup)]);
  const both = async (method, ...parameters) => {
    // Looking ahead draws into the other textures, and must leave no trace.
    if (method === 'activeAreas') return gpu.activeAreas();
    if (method === 'cancelledStep') return cpu.step(await stepUntilCancelled(gpu, ...parameters));
    const call = async (engine) => {
      if (method !== 'countedStep') return engine[method](...parameters);
      const { turnovers, done } = countedStep(engine, ...parameters);
      return done.then(() => turnovers);
    };
    const [actual, expected] = await Promise.all([call(gpu), call(cpu)]);
    expect(actual, method).toEqual(expected);
  };
  try {
    await script(both, () => expectSameBoards(gpu, cpu, `on ${setup.width}×${setup.height} at ${cpu.generation}`));
  } finally {
    gpu.dispose();
    cpu.dispose();
  }
}

/** Cancels a long step after so many draws, and gives the generations that it advanced. */
async function stepUntilCancelled(gpu, draws) {
  const { context } = device;
  const [cancel, first, draw] = [new AbortController(), gpu.generation, context.draw.bind(context)];
  const spy = vi.spyOn(context, 'draw').mockImplementation((...call) => {
    draw(...call);
    if (spy.mock.calls.length === draws) cancel.abort();
  });
  await gpu.step(400, { signal: cancel.signal }).catch((error) => expect(error.name).toBe('AbortError'));
  spy.mockRestore();
  return gpu.generation - first;
}
