import { expect, test } from 'vitest';
import { censusCsv } from '../../src/formats/census-csv.ts';

test('a census has a row for each kind, with its first place, and a name stays one field', () => {
  const at = [
    { x: 0, y: 7 },
    { x: 9, y: 9 },
  ];
  const objects = [
    { apgcode: 'xs4_33', name: 'block', count: 12_345, at },
    { apgcode: 'xp2_7', name: 'a "blinker", so called', count: 2, at },
    { apgcode: 'xs10_32qr', name: null, count: 1, at: [] },
  ];
  expect(censusCsv(objects).split('\n')).toEqual([
    'apgcode,name,count,x,y',
    'xs4_33,block,12345,0,7',
    'xp2_7,"a ""blinker"", so called",2,0,7',
    'xs10_32qr,,1,,',
    '',
  ]);
});
