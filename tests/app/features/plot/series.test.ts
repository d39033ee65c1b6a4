import { expect, test } from 'vitest';
import { Series } from '../../../../src/app/features/plot/series.ts';
import { classicNamed } from '../../../../src/core/classics/catalogue.ts';
import { createReferenceEngine } from '../../../../src/engines/reference/engine.ts';
import { Simulation } from '../../../../src/simulation/simulation.ts';

test('a full series keeps its start and all of its recent past', () => {
  const series = new Series(100);
  for (let generation = 0; generation < 5000; generation++) {
    series.add({ generation, population: 1, births: 0, deaths: 0 });
    expect(series.samples.length).toBeLessThanOrEqual(100);
  }
  const generations = series.samples.map(({ generation }) => generation);
  expect(generations[0]).toBe(0);
  expect(generations.slice(-50)).toEqual(Array.from({ length: 50 }, (_, at) => 4950 + at));
});

test("the series stays true of the board's own past", async () => {
  const size = { width: 12, height: 12 };
  const patch = (name, x) => [{ x, y: x, cells: classicNamed(name).cells }];
  const simulation = await Simulation.create(createReferenceEngine, size);
  const series = new Series();
  series.record(simulation, { detail: 'every-turnover', onChange: () => {} });
  const rowsAfter = async (change) => {
    await change;
    await simulation.idle();
    return series.toCsv().trim().split('\n').slice(1);
  };

  await simulation.apply({ kind: 'create', size, patches: patch('Blinker', 2) });
  await simulation.idle();
  expect(await rowsAfter(simulation.step(3))).toEqual(['0,3,,', '1,3,2,2', '2,3,2,2', '3,3,2,2']);
  expect(await rowsAfter(simulation.goTo(2))).toEqual(['0,3,,', '1,3,2,2', '2,3,2,2']);
  const edit = simulation.apply({ kind: 'stamp', patches: patch('Block', 8), mode: 'or' });
  expect(await rowsAfter(edit)).toEqual(['0,3,,', '1,3,2,2', '2,7,,']);
  expect(await rowsAfter(simulation.step())).toEqual(['0,3,,', '1,3,2,2', '2,7,,', '3,7,2,2']);
  const load = simulation.apply({ kind: 'create', size, generation: 50, patches: patch('Boat', 1) });
  expect(await rowsAfter(load)).toEqual(['50,5,,']);
  expect(await rowsAfter(simulation.undo())).toEqual(['3,7,,']);
  simulation.dispose();
});
