import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import { DeviceError } from '../../core/errors.ts';
import { formatSize } from '../../core/text.ts';
import { toPixel } from '../../core/themes.ts';
import type { ColorFrame, FilePlan, PicturePlan } from './plan.ts';

/** Single cells are the finest detail there is, and ordinary video quality smears them. */
const QUANTIZER = 8;
/** Sets the bit rate of encoders that ignore the quantizer. */
const BITS_PER_PIXEL = 2;

export function encodeWebmFrames(frames: AsyncIterable<Uint8Array>, plan: PicturePlan): AsyncGenerator<Uint8Array> {
  return encodeColorWebm(inColor(frames, plan), plan);
}

export async function* encodeColorWebm(frames: AsyncIterable<ColorFrame>, plan: FilePlan): AsyncGenerator<Uint8Array> {
  const { width, height } = plan;
  const duration = plan.delay / 1000;
  const quality = new Quality({
    quantizer: QUANTIZER,
    bitrate: Math.ceil((width * height * BITS_PER_PIXEL) / duration),
  });
  const codec = await getFirstEncodableVideoCodec(['vp9', 'vp8', 'av1'], { width, height, quality });
  if (!codec) throw new DeviceError(`This browser cannot encode a WebM of ${formatSize(plan)} pixels. Try a GIF.`);

  const target = new BufferTarget();
  const output = new Output({ format: new WebMOutputFormat(), target });
  const video = new VideoSampleSource({ codec, quality });
  output.addVideoTrack(video);
  try {
    await output.start();
    let timestamp = 0;
    for await (const frame of frames) {
      const sample = new VideoSample(frame, {
        format: 'RGBX',
        codedWidth: width,
        codedHeight: height,
        timestamp,
        duration,
      });
      await video.add(sample).finally(() => sample.close());
      timestamp += duration;
    }
    await output.finalize();
  } catch (error) {
    await output.cancel();
    throw error;
  }
  if (target.buffer) yield new Uint8Array(target.buffer);
}

async function* inColor(frames: AsyncIterable<Uint8Array>, plan: PicturePlan): AsyncGenerator<ColorFrame> {
  const colours = Uint32Array.from(plan.palette, toPixel);
  const frame = new Uint32Array(plan.width * plan.height);
  for await (const pixels of frames) {
    for (let index = 0; index < frame.length; index++) frame[index] = colours[pixels[index] ?? 0] ?? 0;
    yield new Uint8ClampedArray(frame.buffer);
  }
}
