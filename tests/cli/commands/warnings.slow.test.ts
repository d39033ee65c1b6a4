import { expect, test } from 'vitest';
import { runCommand } from '../../support/command.ts';
import { words, workingFolder } from '../fixtures.ts';

const ACORN = 'x = 7, y = 3\nbo$3bo$2o2b3o!';

async function runWithWarnings(line, input) {
  const { code, stdout, stderr } = await runCommand(words(`${line} --json`), { cwd: workingFolder(), input });
  const result = JSON.parse(stdout);
  expect([code, result.warnings]).toEqual([0, stderr.match(/(?<=^warning: ).*/gm) ?? []]);
  return result;
}

test('compare without -n warns that nothing ran, and claims no agreement', async () => {
  expect((await runWithWarnings('compare glider.rle')).warnings).toEqual([expect.stringMatching(/^No generations/)]);
  expect((await runCommand(words('compare -'), { input: ACORN })).stdout).not.toMatch(/agree/);
});

test('compare watches a pattern from the plane too, though it writes no file', async () => {
  const { warnings } = await runWithWarnings('compare - -n 200 --size 24 --on-plane 0,0,24,24', ACORN);
  expect(warnings).toEqual([expect.stringContaining('come round')]);
});

test('an acorn is warned of once its gliders have come round, and not before', { timeout: 600_000 }, async () => {
  expect(await runWithWarnings('run - -n 5206', ACORN)).toMatchObject({ population: 633, warnings: [] });
  const { warnings } = await runWithWarnings('run - -n 20000', ACORN);
  expect(warnings).toEqual([expect.stringMatching(/come round the 4,128×4,128 torus.*--size/)]);
});
