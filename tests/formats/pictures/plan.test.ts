import { expect, test } from 'vitest';
import { InputError } from '../../../src/core/errors.ts';
import { planPicture } from '../../../src/formats/pictures/plan.ts';

const square = (side) => ({ width: side, height: side });

test.each([
  ['png', 131_072, {}, { width: 131_072, frames: 1 }],
  ['png', 65_536, { scale: 1 / 2, generations: 9 }, { width: 32_768, frames: 1, generations: 0 }],
  ['png', 30, { scale: 1e-9 }, { width: 1 }],
  ['png', 30, { scale: 0.1 }, { width: 3 }],
  ['png', 30, { scale: 1.1 }, { width: 33 }],
  ['gif', 4096, { generations: 0 }, { frames: 1 }],
  ['gif', 30, { generations: 10_000 }, { frames: 10_001, delay: 100 }],
  ['webm', 30, { generations: 10, stride: 4 }, { frames: 4 }],
])('a %s of a board of %i with %j is planned', (format, side, options, expected) => {
  expect(planPicture(format, square(side), options)).toMatchObject(expected);
});

test.each([
  ['png', 65_536, { scale: 3 }, 'A PNG of 196,608×196,608 pixels is past the limit of 17,179,869,184 pixels.'],
  ['png', 65_536, { scale: 17 }, 'past the limit of 1,048,576 pixels a side'],
  ['png', 65_536, { scale: 0.6 }, 'A reduced PNG'],
  ['gif', 4097, {}, 'A GIF of 4,097×4,097 pixels is past the limit of 16,777,216 pixels.'],
  ['gif', 30, { generations: 10_001 }, 'past the limit of 10,001 frames'],
  [
    'webm',
    4096,
    { generations: 64 },
    '65 frames of 4,096×4,096 pixels is past the limit of 1,073,741,824 pixels in all',
  ],
  ['png', 30, { region: { x: 0, y: 0, width: 31, height: 1 } }, 'does not fit the 30×30 board'],
  ['png', 30, { region: { x: 0, y: 0, width: 0, height: 1 } }, 'cannot be empty'],
  ['png', 30, { scale: 0 }, 'The scale'],
  ['png', 30, { scale: Number.NaN }, 'The scale'],
  ['gif', 30, { stride: 0 }, 'The stride'],
  ['gif', 30, { delay: 19 }, 'The frame delay'],
])('a %s of a board of %i with %j is refused', (format, side, options, message) => {
  const plan = () => planPicture(format, square(side), options);
  expect(plan).toThrow(InputError);
  expect(plan).toThrow(message);
});
