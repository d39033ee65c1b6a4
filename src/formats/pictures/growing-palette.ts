/**
 * A palette for frames that arrive one at a time. One that was made for each frame would flicker, and one that was made
 * from the first would lack the colours that come later, such as those of births and of age. So this one only grows, and
 * a colour keeps for good the entry that it was first given. The fuller the palette, the worse a colour must be served
 * to get an entry of its own, which leaves room for the frames to come.
 */
import type { Breather } from '../../core/task.ts';
import type { Rgb } from '../../core/themes.ts';
import type { ColorFrame } from './plan.ts';

const BYTES_PER_SLICE = 2 ** 20;
/** Until this share of the entries is taken, any colour gets one. That is enough for a flat board with its grid. */
const EXACT_SHARE = 0.25;
/** How badly a colour must be served to get the first entry after those, and the last. It rises late. */
const LEAST_NEED = { first: 7, last: 100, lateness: 5 };
/** An error counts for more in a colour that covers more of the frame than this, and for less in a rarer one. */
const USUAL_SHARE = 1 / 20_000;
const WEIGHT_EXPONENT = 0.25;

/** A colour that is seen for the first time, and the entry that is nearest to it so far. */
interface Newcomer {
  readonly key: number;
  readonly color: Rgb;
  readonly weight: number;
  entry: number;
  error: number;
}

export class GrowingPalette {
  readonly colors: Rgb[] = [];
  readonly #capacity: number;
  /** For every colour, its entry plus one; 0 if it has not been seen. */
  readonly #entries = new Uint8Array(2 ** 24);

  /** `capacity` is at most 255. */
  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** The entry of each pixel, after adding what the frame needs. */
  async index(frame: ColorFrame, breather: Breather): Promise<Uint8Array> {
    const counts = new Map<number, number>();
    const pixels = new Uint8Array(frame.length / 4);
    const lookUpAll = async (): Promise<void> => {
      for (let start = 0; start < frame.length; start += BYTES_PER_SLICE) {
        this.#lookUp(frame.subarray(start, start + BYTES_PER_SLICE), pixels.subarray(start / 4), counts);
        await breather.breathe();
      }
    };
    await lookUpAll();
    if (counts.size === 0) return pixels;
    await this.#admit(counts, pixels.length, breather);
    await lookUpAll();
    return pixels;
  }

  /** Colours without an entry are counted instead. */
  #lookUp(bytes: ColorFrame, pixels: Uint8Array, counts: Map<number, number>): void {
    const entries = this.#entries;
    for (let at = 0; at < bytes.length; at += 4) {
      const key = ((bytes[at] ?? 0) << 16) | ((bytes[at + 1] ?? 0) << 8) | (bytes[at + 2] ?? 0);
      const entry = entries[key];
      if (entry) pixels[at >> 2] = entry - 1;
      else counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }

  /** Gives entries to the neediest colours, one by one, and to each of the others its nearest. */
  async #admit(counts: ReadonlyMap<number, number>, pixelCount: number, breather: Breather): Promise<void> {
    const newcomers = Array.from(counts, ([key, count]): Newcomer => {
      const weight = (count / pixelCount / USUAL_SHARE) ** WEIGHT_EXPONENT;
      return { key, color: [key >> 16, (key >> 8) & 255, key & 255], weight, entry: 0, error: Number.MAX_SAFE_INTEGER };
    });
    for (let entry = 0; entry < this.#capacity; entry++) {
      const color = this.colors[entry] ?? this.#neediest(newcomers);
      if (!color) break;
      this.colors[entry] = color;
      offer(newcomers, color, entry);
      await breather.breathe();
    }
    for (const { key, entry } of newcomers) this.#entries[key] = entry + 1;
  }

  #neediest(newcomers: readonly Newcomer[]): Rgb | null {
    const fullness = (this.colors.length / this.#capacity - EXACT_SHARE) / (1 - EXACT_SHARE);
    const { first, last, lateness } = LEAST_NEED;
    let mostNeed = fullness < 0 ? 0 : first * (last / first) ** (fullness ** lateness);
    let neediest: Rgb | null = null;
    for (const { color, weight, error } of newcomers) {
      if (weight * error <= mostNeed) continue;
      mostNeed = weight * error;
      neediest = color;
    }
    return neediest;
  }
}

function offer(newcomers: readonly Newcomer[], [red, green, blue]: Rgb, entry: number): void {
  for (const newcomer of newcomers) {
    const { color } = newcomer;
    const error = Math.sqrt((color[0] - red) ** 2 + (color[1] - green) ** 2 + (color[2] - blue) ** 2);
    if (error >= newcomer.error) continue;
    newcomer.error = error;
    newcomer.entry = entry;
  }
}
