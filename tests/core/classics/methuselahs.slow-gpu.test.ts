import { afterAll, expect, test } from 'vitest';
import { METHUSELAHS } from '../../../src/core/classics/collection.ts';
import { GpuDevice } from '../../../src/engines/gpu/device.ts';
import { advance, cellsOf, clustersOf, isSame, shift } from '../../support/plane.ts';

const device = new GpuDevice();
afterAll(() => device.dispose());

/** Where a still life, a blinker or a glider is four generations on. */
const DRIFTS = [0, 0, 1, 1, 1, -1, -1, 1, -1, -1].flatMap((x, at, all) => (at % 2 ? [] : [{ x, y: all[at + 1] }]));

function isSettled(cells) {
  return clustersOf(cells).every((cluster) => {
    const later = advance(cluster, 4);
    return DRIFTS.some((drift) => isSame(later, shift(cluster, drift)));
  });
}

async function cellsOn(engine) {
  const cells = [];
  for await (const band of engine.bands()) cells.push(...shift(cellsOf(band.cells), band));
  return cells;
}

test.each(METHUSELAHS)('$name settles at generation $behaviour.lifespan', async ({ cells, behaviour }) => {
  const { lifespan, finalPopulation } = behaviour;
  // Gliders fly a quarter of a cell a generation, each way, and must not meet.
  const side = 2 * Math.ceil(lifespan / 4) + 128;
  const engine = await device.createEngine({ width: side, height: side });
  await engine.write({ x: side / 2, y: side / 2 }, cells);

  await engine.step(lifespan - 1);
  expect(isSettled(await cellsOn(engine))).toBe(false);
  await engine.step();
  const settled = await cellsOn(engine);
  expect(isSettled(settled)).toBe(true);
  expect(settled).toHaveLength(finalPopulation);
  await engine.step(100);
  expect(await engine.population()).toBe(finalPopulation);
  engine.dispose();
});
