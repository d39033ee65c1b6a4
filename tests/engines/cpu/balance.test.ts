import { expect, test } from 'vitest';
import { planHandovers } from '../../../src/engines/cpu/balance.ts';
import { cpuEngines } from '../../../src/engines/cpu/engine.ts';
import { expectSameBoards } from '../../support/boards.ts';

const slabs = (count, ms) => Array(count).fill(ms);

test.each([
  ['a slow core gives slabs down', [slabs(12, 2), slabs(12, 1)], [{ upper: 0, slabs: 2 }]],
  ['or up', [slabs(12, 1), slabs(12, 2)], [{ upper: 0, slabs: -2 }]],
  ['empty slabs go along to reach life', [[5, 5, 5, 5, 0, 0], slabs(6, 0)], [{ upper: 0, slabs: 3 }]],
  ['only a few at a time', [slabs(99, 5), slabs(99, 1)], [{ upper: 0, slabs: 8 }]],
  ['a lone pattern stays', [[0, 50, 0], slabs(3, 0)], []],
  ['a small gap is left', [slabs(30, 0.2), slabs(30, 0.1)], []],
  ['no strip gives at both ends', [[0], slabs(3, 9), [0]], [{ upper: 0, slabs: -1 }]],
])('%s', (_, slabMs, handovers) => {
  expect(planHandovers(slabMs, 0, 4)).toEqual(handovers);
});

test.each([
  ['top', 40, -1],
  ['bottom', 680, 1],
])('life at the %s alone is shared out among the threads, and no cell changes for it', async (_, y, direction) => {
  const tuning = { leastCellsPerThread: 1, tallestSlab: 16, longestPass: 2, leastGapMs: 0 };
  const size = { width: 300, height: 960 };
  const engines = [await cpuEngines({ threads: 3 }, tuning)(size), await cpuEngines({ threads: 1 })(size)];
  for (const engine of engines) {
    await engine.randomize({ density: 0.4, seed: 2 }, { region: { x: 0, y, width: 300, height: 240 } });
    await engine.step(30);
  }
  await expectSameBoards(...engines);
  const shift = direction < 0 ? engines[0].seams[1].y - 320 : engines[0].seams[2].y - 640;
  expect(Math.sign(shift)).toBe(direction);
  engines[0].dispose();
});
