import { expect, test } from 'vitest';
import { openGpu } from '../../src/engines/gpu/open.ts';

const expected = import.meta.env.VITE_EXPECTED_RENDERER;

// A browser that cannot load the driver it was asked for takes another without a word.
test.runIf(expected)('the GPU tests run on the renderer that VITE_EXPECTED_RENDERER names', async () => {
  const gpu = await openGpu();
  gpu.dispose();
  expect(gpu.renderer).toMatch(new RegExp(expected, 'i'));
});
