import { afterAll, expect, inject, test } from 'vitest';
import { UnsupportedRuleError } from '../../src/core/errors.ts';
import { GpuDevice } from '../../src/engines/gpu/device.ts';
import { placePattern, writePattern } from '../../src/formats/place.ts';
import { readPattern } from '../../src/formats/read.ts';

const GENERATIONS = 100;
/** With this much more than the pattern, a torus behaves like the plane for that long. */
const ROOM = 2 * GENERATIONS + 4;
const LARGEST_SIDE = 4096;

const device = new GpuDevice();
afterAll(() => device.dispose());

async function populationLater(pattern) {
  // Few different sizes need few shaders.
  const side = (length) => Math.ceil((length + ROOM) / 128) * 128;
  const size = pattern.torus ?? { width: side(pattern.bounds.width), height: side(pattern.bounds.height) };
  const engine = await device.createEngine({ ...size, rule: pattern.rule });
  try {
    await writePattern(engine, pattern, placePattern(pattern, engine).area);
    await engine.step(GENERATIONS);
    return await engine.population();
  } finally {
    engine.dispose();
  }
}

test.each(inject('patterns').map((row) => [row.file, row]))('%s', async (_, row) => {
  const reading = readPattern(new Blob([Uint8Array.from(row.content, (character) => character.charCodeAt(0))]));
  if (row.outcome === 'refused') return expect(reading).rejects.toThrow(UnsupportedRuleError);

  const pattern = await reading;
  const { width, height } = pattern.bounds;
  expect([width, height, pattern.population]).toEqual([row.width, row.height, row.population].map(Number));
  if (row.population_100 !== '' && Math.max(width, height) <= LARGEST_SIDE) {
    expect(await populationLater(pattern)).toBe(Number(row.population_100));
  }
});
