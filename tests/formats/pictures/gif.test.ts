import { buffer } from 'node:stream/consumers';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { mix } from '../../../src/core/mix.ts';
import { encodeGifFrames } from '../../../src/formats/pictures/gif.ts';
import { planPicture } from '../../../src/formats/pictures/plan.ts';

const noise = (plan) =>
  Uint8Array.from({ length: plan.width * plan.height }, (_, index) => mix(index + plan.width) % plan.palette.length);

const planOf = (width, height, scale) =>
  planPicture('gif', { width: width / scale, height: height / scale }, { scale });

async function expectRoundTrip(plan, frames) {
  const gif = new GifReader(await buffer(encodeGifFrames(frames, plan, {})));
  expect([gif.width, gif.height, gif.numFrames(), gif.loopCount()]).toEqual([
    plan.width,
    plan.height,
    frames.length,
    0,
  ]);
  for (const [frame, pixels] of frames.entries()) {
    const colours = new Uint8Array(4 * pixels.length);
    gif.decodeAndBlitFrameRGBA(frame, colours);
    expect(pixels.findIndex((pixel, index) => plan.palette[pixel][0] !== colours[4 * index])).toBe(-1);
  }
}

test.each([1, 1 / 2])('frames of several slices and many full code tables read back, at scale %f', async (scale) => {
  const plan = planOf(701, 400, scale);
  await expectRoundTrip(plan, [noise(plan), new Uint8Array(701 * 400)]);
});

test('a frame may end just as its codes grow wider, or their table fills', async () => {
  // No pair of neighbours recurs, so each pixel takes one code.
  const unrepeating = (_, index) => (index * (2 * (index >> 8) + 1)) & 255;
  for (const codes of [512, 1024, 2048, 4096]) {
    for (let width = codes - 261; width < codes - 254; width++) {
      await expectRoundTrip(planOf(width, 1, 1 / 2), [Uint8Array.from({ length: width }, unrepeating)]);
    }
  }
});

test('a cancellation is heard in the middle of a frame', async () => {
  const plan = planOf(1024, 1024, 1);
  const stop = new AbortController();
  const pieces = encodeGifFrames([new Uint8Array(2 ** 20)], plan, { signal: stop.signal });
  for (const _ of ['file header', 'frame header', 'code size', 'first slice']) await pieces.next();
  stop.abort();
  await expect(pieces.next()).rejects.toBe(stop.signal.reason);
});
