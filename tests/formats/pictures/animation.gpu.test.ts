import { expect, test } from 'vitest';
import { wholeRect } from '../../../src/core/geometry.ts';
import { THEMES } from '../../../src/core/themes.ts';
import { createReferenceEngine } from '../../../src/engines/reference/engine.ts';
import { encodePicture } from '../../../src/formats/pictures/picture.ts';
import { planPicture } from '../../../src/formats/pictures/plan.ts';

async function soup(size) {
  const board = await createReferenceEngine(size);
  await board.randomize({ density: 0.4, seed: 11 });
  return board;
}

async function encode(format, board, options, task) {
  return new Blob(await Array.fromAsync(encodePicture(board, planPicture(format, board, options), task)));
}

/** The picture as a drawing, in which a pixel that is within `tolerance` of neither colour is a question mark. */
function toRows(picture, { width, height }, { alive, dead }, tolerance = 0) {
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const is = (colour, at) => colour.every((part, channel) => Math.abs(part - data[4 * at + channel]) <= tolerance);
  const letter = (at) => (is(alive, at) ? 'O' : is(dead, at) ? '.' : '?');
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => letter(y * width + x)).join(''),
  );
}

async function expectedFrames(size, generations, { region = wholeRect(size), scale = 1 } = {}) {
  const board = await soup(size);
  const frames = [];
  for (const generation of generations) {
    await board.step(generation - board.generation);
    const rows = (await board.read(region)).toRows();
    frames.push(rows.flatMap((row) => Array(scale).fill(row.replace(/./g, (cell) => cell.repeat(scale)))));
  }
  return frames;
}

/** The frame that starts at that time. With a GL driver it may arrive after the `seeked` event. */
async function frameAt(video, milliseconds, theme) {
  const shown = () => {
    const frame = new VideoFrame(video);
    const { timestamp } = frame;
    frame.close();
    return Math.round(timestamp / 1000);
  };
  await expect.poll(shown, { timeout: 10_000 }).toBe(milliseconds);
  return toRows(video, { width: video.videoWidth, height: video.videoHeight }, theme, 64);
}

async function decodeGif(blob) {
  const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type: 'image/gif' });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
  const frames = [];
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    frames.push({ picture: await createImageBitmap(image), microseconds: image.duration });
    image.close();
  }
  return { frames, repetitionCount };
}

test.each([
  [{ width: 301, height: 203 }, { generations: 3 }, [0, 1, 2, 3]],
  [{ width: 1, height: 1 }, { generations: 1 }, [0, 1]],
  [
    { width: 33, height: 20 },
    {
      generations: 10,
      stride: 4,
      delay: 250,
      scale: 3,
      theme: 'purple',
      region: { x: 25, y: -4, width: 17, height: 9 },
    },
    [0, 4, 8, 10],
  ],
])('a GIF of %j with %j loops through generations %j in exact colours', async (size, options, generations) => {
  const board = await soup(size);
  const { frames, repetitionCount } = await decodeGif(await encode('gif', board, options));
  const drawings = frames.map(({ picture }) => toRows(picture, picture, THEMES[options.theme ?? 'light']));
  expect(drawings).toEqual(await expectedFrames(size, generations, options));
  expect(frames.map(({ microseconds }) => microseconds)).toEqual(generations.map(() => 1000 * (options.delay ?? 100)));
  expect(repetitionCount).toBe(Number.POSITIVE_INFINITY);
  expect(board.generation).toBe(options.generations);
});

test('a reduced GIF has the very shades of the PNG', async () => {
  const board = await soup({ width: 400, height: 300 });
  const options = { scale: 1 / 5, theme: 'dark' };
  const pixelsOf = async (format) => {
    const context = new OffscreenCanvas(80, 60).getContext('2d');
    context.drawImage(await createImageBitmap(await encode(format, board, options)), 0, 0);
    return [...context.getImageData(0, 0, 80, 60).data];
  };
  const png = await pixelsOf('png');
  expect(new Set(png).size).toBeGreaterThan(20);
  expect(await pixelsOf('gif')).toEqual(png);
});

test.each([
  [{ width: 131, height: 77 }, { generations: 5, stride: 2, delay: 200 }, [0, 2, 4, 5]],
  [{ width: 5, height: 3 }, { generations: 1, delay: 40 }, [0, 1]],
  [{ width: 30, height: 30 }, { generations: 2, delay: 500, scale: 4, theme: 'purple' }, [0, 1, 2]],
])('a WebM of %j with %j plays generations %j, cell for cell', async (size, options, generations) => {
  const video = document.createElement('video');
  const event = (name) =>
    new Promise((resolve, reject) => Object.assign(video, { [`on${name}`]: resolve, onerror: reject }));
  video.src = URL.createObjectURL(await encode('webm', await soup(size), options));
  await event('loadeddata');
  expect(video.duration).toBeCloseTo((generations.length * options.delay) / 1000);

  const drawings = [];
  for (const frame of generations.keys()) {
    video.currentTime = ((frame + 0.5) * options.delay) / 1000;
    await event('seeked');
    drawings.push(await frameAt(video, frame * options.delay, THEMES[options.theme ?? 'light']));
  }
  // Video holds colour at half the resolution, and a player may blend it across a cell's edge. So take each middle.
  const { scale = 1 } = options;
  const isMiddle = (_, index) => index % scale === Math.floor(scale / 2);
  const cells = drawings.map((rows) => rows.filter(isMiddle).map((row) => [...row].filter(isMiddle).join('')));
  expect([video.videoWidth, video.videoHeight]).toEqual([size.width * scale, size.height * scale]);
  expect(cells).toEqual(await expectedFrames(size, generations));
});

test.each(['gif', 'webm'])('a %s can be cancelled part way', async (format) => {
  const board = await soup({ width: 32, height: 32 });
  const controller = new AbortController();
  const task = { signal: controller.signal, onProgress: (share) => share > 0.1 && controller.abort() };
  await expect(encode(format, board, { generations: 100 }, task)).rejects.toMatchObject({ name: 'AbortError' });
  expect(board.generation).toBeLessThan(20);
});
