import { expect, inject, test } from 'vitest';
import { identifyCells } from '../../../src/analysis/census/identify-cells.ts';
import { COMMON_NAMES } from '../../../src/analysis/census/names.ts';
import { Bitmap } from '../../../src/core/bitmap.ts';
import { patchesAt } from '../../../src/formats/place.ts';
import { readPattern } from '../../../src/formats/read.ts';

const FILES = new Map(inject('patterns').map(({ file, content }) => [file, content]));
const INITIALS = { lightweightspaceship: 'lwss', middleweightspaceship: 'mwss', heavyweightspaceship: 'hwss' };

async function censusOfFile(stem) {
  const pattern = await readPattern(new Blob([FILES.get(`${stem}.rle`)]));
  const cells = new Bitmap(pattern.bounds.width, pattern.bounds.height);
  for await (const patch of patchesAt(pattern, { x: 0, y: 0 })) cells.write(patch, patch.cells, 'or');
  return identifyCells(cells, pattern.rule);
}

test.each([...COMMON_NAMES])('%s is the %s', async (apgcode, name) => {
  const stem = name.toLowerCase().replace(/\W/g, '');
  expect(await censusOfFile(INITIALS[stem] ?? stem)).toMatchObject({
    objects: [{ apgcode, name, count: 1 }],
    unsettled: 0,
  });
});

test.each([
  ['sirrobin', 6, '(2,1)c/6 oblique'],
  ['weekender', 7, '2c/7 orthogonal'],
  ['sidecar', 4, 'c/2 orthogonal'],
  ['ecologist', 20, 'c/2 orthogonal'],
  ['2enginecordership', 96, 'c/12 diagonal'],
  ['7enginecordership', 96, 'c/12 diagonal'],
  ['6bits', 75, null],
  ['p110trafficjam', 110, null],
])('%s is one object of period %i', async (stem, period, speed) => {
  expect(await censusOfFile(stem)).toMatchObject({ objects: [{ period, speed, count: 1 }], unsettled: 0 });
});

test.each([
  ['triplepseudostilllife', 5],
  ['quadpseudostilllife', 4],
])('%s, which cannot be cut in two, has %i parts', async (stem, parts) => {
  const { objects, unsettled } = await censusOfFile(stem);
  expect([objects.reduce((total, { count }) => total + count, 0), unsettled]).toEqual([parts, 0]);
});

test('an oscillator past the longest period is unsettled', async () => {
  expect(await censusOfFile('gabrielsp138')).toEqual({ objects: [], unsettled: 36 });
});
