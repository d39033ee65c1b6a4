import { afterAll, beforeAll, test } from 'vitest';
import { openHeadlessGpu } from '../../../src/cli/browser/gpu.ts';
import { DEFAULT_MEMORY_LIMIT } from '../../../src/core/checks.ts';
import { parseRule } from '../../../src/core/rules/parse.ts';
import { cellsOf, engineWith, expectSameCells, randomCells } from '../../support/boards.ts';
import { describeEngineCalls } from '../../support/engine-contract.ts';
import { evolveWithGolly, hasGolly } from '../../support/golly.ts';
import { drawRule, RULE_FAMILIES } from '../../support/rules.ts';

let gpu = null;
beforeAll(async () => {
  gpu = await openHeadlessGpu(DEFAULT_MEMORY_LIMIT);
});
afterAll(() => gpu?.page.close());

describeEngineCalls((setup) => gpu.createEngine(setup));

test
  .skipIf(!hasGolly)
  .each([
    ['B3/S23', 131, 67, 100],
    ['B3/S23', 128, 64, 100],
    ...RULE_FAMILIES.map((family, index) => [drawRule(family, 100 + index), 67 + index, 40 - index, 8]),
  ])("under %s, the GPU gives bgolly's cells on a %i×%i soup", async (rule, width, height, generations) => {
  const soup = randomCells(width, height, 1, 0.5);
  const engine = await engineWith(gpu.createEngine, { width, height, rule: parseRule(rule) }, soup);
  await engine.step(generations);
  expectSameCells(await cellsOf(engine), evolveWithGolly(soup, rule, generations));
  engine.dispose();
});
