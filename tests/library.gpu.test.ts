import { onTestFinished, test } from 'vitest';
import { CONWAY, openGpu } from '../src/index.ts';
import { expectRefusals, required } from './support/wrong-arguments.ts';

test("a GPU's createEngine names an argument of the wrong kind in an InputError", async () => {
  const gpu = await openGpu();
  onTestFinished(gpu.dispose);
  const setup = { width: 8, height: 8, rule: CONWAY, generation: 1 };
  await expectRefusals(gpu.createEngine, { 'set-up': required(setup, ...Object.keys(setup)) });
});
