import { expect, test } from 'vitest';
import { DeviceError } from '../../src/core/errors.ts';
import { GLIDER } from '../support/boards.ts';
import { untilPaused } from '../support/simulation-model.ts';
import { rowsOf, soupRows, soupSimulation, watchedEngines } from '../support/watched-engines.ts';

test.each([
  { kind: 'stamp', patches: [{ x: 1, y: 1, cells: GLIDER }], mode: 'xor' },
  { kind: 'resize', size: { width: 20, height: 20 } },
  { kind: 'clear' },
])('under any budget, $kind can be undone unless it was said that it cannot', async (action) => {
  const engines = watchedEngines();
  for (const budget of [0, 500, 600, 1000, 1100, 4000]) {
    const simulation = await soupSimulation(engines.create);
    let wasWarned = false;
    simulation.guard(async (risk) => {
      wasWarned = risk.cannotBeUndone;
      return true;
    });
    await simulation.setHistoryBudget(budget);
    await simulation.apply(action);
    expect(simulation.state.history.undoLabel === null, `with ${budget} bytes`).toBe(wasWarned);
  }
});

test('a GPU with no room for a spare is asked once, and the run goes on', async () => {
  const engines = watchedEngines({ generationMs: 25, readMs: 1000, copyMs: 0.5 });
  let refusals = null;
  const simulation = await soupSimulation(async (setup) => {
    if (refusals === null) return engines.create(setup);
    refusals++;
    throw new DeviceError('The GPU has no room.');
  });
  refusals = 0;
  simulation.run(60);
  await untilPaused(simulation);
  expect(await rowsOf(simulation)).toEqual(await soupRows(60));
  expect(refusals).toBe(1);
});

test('the state shows the checkpoint that was taken after the last step', async () => {
  const simulation = await soupSimulation(watchedEngines({ generationMs: 50 }).create);
  await simulation.step(5);
  await simulation.idle();
  expect(simulation.state.history.bytes).toBeGreaterThan(0);
});
