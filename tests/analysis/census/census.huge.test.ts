import { expect, test } from 'vitest';
import { takeCensus } from '../../../src/analysis/census/census.ts';
import { layCopies } from '../../../src/bench/census.ts';
import { openCpu } from '../../../src/engines/cpu/open.ts';
import { SIDE } from '../../support/measure.ts';
import { countsOf, settle } from './cells.ts';
import { SETTLED_SOUPS } from './settled-soups.ts';

test('copies of a settled board have so many times its objects', async () => {
  const soup = SETTLED_SOUPS.at(-1);
  const ash = await settle(soup);
  for (let copiesASide = 1; copiesASide * ash.width <= SIDE; copiesASide *= 4) {
    const tiled = await layCopies(ash, copiesASide, openCpu({ threads: 1 }), {});
    const [start, before] = [performance.now(), process.memoryUsage.rss()];
    let peak = before;
    const census = await takeCensus(tiled, { onProgress: () => (peak = Math.max(peak, process.memoryUsage.rss())) });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.info(
      `Census of ${tiled.width}²: ${seconds} s, ${Math.round((peak - before) / 2 ** 20)} MiB beside the board`,
    );
    tiled.dispose();

    const expected = Object.entries(soup.counts).map(([apgcode, count]) => [apgcode, count * copiesASide ** 2]);
    expect([countsOf(census), census.unsettled]).toEqual([Object.fromEntries(expected), 0]);
  }
  ash.dispose();
});
