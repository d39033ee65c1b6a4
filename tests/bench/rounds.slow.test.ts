import { expect, test } from 'vitest';
import { gpuContenders } from '../../src/bench/gpu-contenders.ts';
import { DEFAULT_BENCHMARK_SIZE } from '../../src/bench/method.ts';
import { timeContenders } from '../../src/bench/rounds.ts';
import { modelGpu } from '../support/gpu-model.ts';

test.each([
  [1e12, 'Chrome'],
  [1e13, 'Firefox'],
])(
  'the benchmark reports nearly the true speed of a GPU that does %d updates a second in %s',
  async (rate, browser) => {
    const { device, now } = modelGpu({ rate, browser });
    const shader = gpuContenders(device, DEFAULT_BENCHMARK_SIZE, {}).filter(({ id }) => id === 'shader');
    const [{ cellUpdatesPerSecond }] = await timeContenders(shader, {}, now);
    expect(cellUpdatesPerSecond / rate).toBeGreaterThan(0.9);
    expect(cellUpdatesPerSecond / rate).toBeLessThanOrEqual(1);
    expect(device.context.objects.textureBytes()).toBe(0);
  },
);
