import type { EngineFactory } from '../../core/engine.ts';
import { DEFAULT_DENSITY } from '../../core/soup.ts';
import { createReferenceEngine } from '../../engines/reference/engine.ts';
import { compareKeepingCells } from './compare.ts';

/** Both sides are prime, so neither edge falls where a word or a texel ends. */
const SIZE = { width: 131, height: 37 };
const SOUP = { density: DEFAULT_DENSITY, seed: 0xfeedbeef };
const GENERATIONS = 19;

/** Checks an engine's steps, count, hash and soups on a small board. Gives what went wrong, or null if all is well. */
export async function selfTest(createEngine: EngineFactory): Promise<string | null> {
  const expected = await createReferenceEngine(SIZE);
  await expected.randomize(SOUP);

  // With the reference on the other side, whatever goes wrong is the tested engine's fault.
  const options = { createEngine, createCpuEngine: createReferenceEngine, generations: GENERATIONS };
  const { comparison } = await compareKeepingCells(expected, options);
  if (comparison.firstDifference) return 'it got a small test board wrong';
  if (!comparison.match) return 'it miscounted the cells of a small test board';

  const engine = await createEngine(SIZE);
  try {
    await engine.randomize(SOUP);
    return (await engine.hash()) === (await expected.hash()) ? null : 'it made the wrong soup from a seed';
  } finally {
    engine.dispose();
  }
}
