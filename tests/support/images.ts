import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import type { Page } from 'playwright';

/** Pixels that begin with red, green and blue. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: ArrayLike<number>;
}

export const decodePng = (bytes: Uint8Array): Image => decode(bytes);

/** Each frame as a player shows it, over the one before. */
export function decodeGif(bytes: Uint8Array): Image[] {
  const gif = new GifReader(bytes);
  const shown = new Uint8Array(4 * gif.width * gif.height);
  return Array.from({ length: gif.numFrames() }, (_, frame) => {
    gif.decodeAndBlitFrameRGBA(frame, shown);
    return { width: gif.width, height: gif.height, channels: 4, data: shown.slice() };
  });
}

/** The frame that the browser's player shows at a time. */
export async function decodeWebm(page: Page, bytes: Buffer, seconds: number): Promise<Image> {
  const grab = async ({ base64, seconds }) => {
    const video = document.createElement('video');
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
    await new Promise((onloadeddata, onerror) => Object.assign(video, { onloadeddata, onerror }));
    await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime: seconds }));
    const canvas = Object.assign(document.createElement('canvas'), {
      width: video.videoWidth,
      height: video.videoHeight,
    });
    const context = canvas.getContext('2d');
    // On a busy machine the frame can come a moment after the seek has ended, and until then nothing is drawn.
    while (context.getImageData(0, 0, 1, 1).data[3] === 0) {
      await new Promise(requestAnimationFrame);
      context.drawImage(video, 0, 0);
    }
    return canvas.toDataURL().split(',')[1];
  };
  return decodePng(Buffer.from(await page.evaluate(grab, { base64: bytes.toString('base64'), seconds }), 'base64'));
}

/** The mean difference of a channel, and the share of pixels in which one differs plainly. */
export function difference(a: Image, b: Image, plainly = 64) {
  if (a.width !== b.width || a.height !== b.height) {
    throw new Error(`The pictures are ${a.width}×${a.height} and ${b.width}×${b.height}.`);
  }
  const pixels = a.width * a.height;
  let [total, wrong] = [0, 0];
  for (let pixel = 0; pixel < pixels; pixel++) {
    let worst = 0;
    for (let channel = 0; channel < 3; channel++) {
      const error = Math.abs(a.data[pixel * a.channels + channel] - b.data[pixel * b.channels + channel]);
      total += error;
      worst = Math.max(worst, error);
    }
    if (worst > plainly) wrong++;
  }
  return { mean: total / (3 * pixels), wrong: wrong / pixels };
}

/** Each pixel is the mean of a square of them. */
export function shrink({ width, height, channels, data }: Image, factor: number): Image {
  const small = { width: width / factor, height: height / factor, channels: 3 };
  const sums = new Float32Array(3 * small.width * small.height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const to = 3 * (Math.floor(pixel / width / factor) * small.width + Math.floor((pixel % width) / factor));
    for (let channel = 0; channel < 3; channel++) sums[to + channel] += data[pixel * channels + channel] / factor ** 2;
  }
  return { ...small, data: sums };
}
