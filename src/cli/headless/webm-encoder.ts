import type { PicturePlan } from '../../formats/pictures/plan.ts';

/** Feeds the WebM encoder, which needs a browser, with frames that arrive one call at a time. */
export class WebmEncoder {
  readonly #frames: WritableStreamDefaultWriter<Uint8Array>;
  readonly #encoded: Promise<Uint8Array[]>;

  constructor(plan: PicturePlan) {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    this.#frames = writable.getWriter();
    this.#encoded = encode(readable, plan);
  }

  /** Resolves when the encoder has taken the frame, and rejects if the encoder has failed. */
  async add(pixels: Uint8Array): Promise<void> {
    await Promise.race([this.#encoded, this.#frames.write(pixels).catch(() => this.#encoded)]);
  }

  finish(): Promise<Uint8Array[]> {
    void this.#frames.close();
    return this.#encoded;
  }
}

async function encode(frames: AsyncIterable<Uint8Array>, plan: PicturePlan): Promise<Uint8Array[]> {
  const { encodeWebmFrames } = await import('../../formats/pictures/webm.ts');
  const pieces: Uint8Array[] = [];
  for await (const piece of encodeWebmFrames(frames, plan)) pieces.push(piece);
  return pieces;
}
