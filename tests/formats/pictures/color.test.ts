import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { encodeColorPicture } from '../../../src/formats/pictures/picture.ts';
import { planColorPicture } from '../../../src/formats/pictures/plan.ts';
import { decodeGif, decodePng, difference } from '../../support/images.ts';

const SIZE = { width: 97, height: 64 };

function image(colorAt) {
  const pixels = Array.from({ length: SIZE.width * SIZE.height }, (_, at) => [
    ...colorAt(at % SIZE.width, Math.floor(at / SIZE.width)),
    255,
  ]);
  return { ...SIZE, channels: 4, data: Uint8ClampedArray.from(pixels.flat()) };
}

function encode(format, images) {
  const plan = planColorPicture(format, SIZE, { generations: images.length - 1 });
  const frames = images.map(({ data }) => data);
  return buffer(encodeColorPicture(frames, plan, {}));
}

const shaded = image((x, y) => [x, 2 * y, x + y]);

test('a PNG keeps every colour', async () => {
  expect(difference(decodePng(await encode('png', [shaded])), shaded).mean).toBe(0);
});

test('a GIF of few colours is exact, also in those that come later', async () => {
  const images = [0, 1, 2, 3].map((frame) => image((x, y) => (x < 30 + frame ? [frame * 60, y % 5, 9] : [1, 2, 3])));
  const frames = decodeGif(await encode('gif', images));
  expect(frames.map((frame, index) => difference(frame, images[index]).mean)).toEqual([0, 0, 0, 0]);
});

test('a GIF of many colours has room for later ones, and shows a colour alike in every frame', async () => {
  const images = [shaded, image((x, y) => [255 - x, 40, 60 + (y >> 3)]), shaded];
  const frames = decodeGif(await encode('gif', images));
  for (const [index, frame] of frames.entries()) expect(difference(frame, images[index]).mean).toBeLessThan(4);
  expect(difference(frames[0], frames[2]).mean).toBe(0);
});

test('a GIF of more colours than it can serve takes the nearest, and keeps those it has', async () => {
  const images = [0, 1, 2, 3].map((frame) => image((x, y) => [(x * 255) / 96, y * 4, frame * 80]));
  const frames = decodeGif(await encode('gif', [...images, images[0]]));
  expect(difference(frames[3], images[3]).mean).toBeLessThan(difference(images[0], images[3]).mean);
  expect(difference(frames[0], frames[4]).mean).toBe(0);
});

test('what stays the same costs a GIF little', async () => {
  const [one, ten] = [await encode('gif', [shaded]), await encode('gif', Array(10).fill(shaded))];
  expect((ten.length - one.length) / 9).toBeLessThan(1000);
});

test('the limits name what to change', () => {
  const size = { width: 3840, height: 2160 };
  expect(planColorPicture('png', size, {}, 60).frames).toBe(1);
  expect(planColorPicture('webm', size, { generations: 0 }, 129).frames).toBe(129);
  expect(() => planColorPicture('webm', size, { generations: 0 }, 130)).toThrow('a lower resolution, or fewer frames.');
  expect(() => planColorPicture('gif', size, { generations: 2000 })).toThrow('fewer generations or a longer stride');
});
