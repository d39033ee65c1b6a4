/** The colour of a sample. It is shaders/view/paint.frag and contrast.glsl in TypeScript, and a test holds them alike. */
import { clamp } from '../../core/geometry.ts';
import { type Rgb, type Theme, toPixel } from '../../core/themes.ts';
import { type Coloring, type Display, paletteOf } from '../display.ts';
import { OVERVIEW_LEVEL } from '../samples.ts';
import { WHOLE_SHARE } from './gather.ts';
import type { Densities } from './pyramid.ts';

/** A pattern that is alone has its own samples brightened, and the empty ones next to it glow. */
export const GLOWS = { none: 0, lone: 1, halo: 2 } as const;
export type Glow = (typeof GLOWS)[keyof typeof GLOWS];

const LONE_TONE = 0.9;
const HALO_TONE = 0.3;
const FAINTEST_LIFE = 0.16;
/** Live cells come in clumps of about this many, which makes small samples vary more than chance would. */
const CLUMP = 3;
const CACHE_BITS = 14;

/** Colours samples for one display and level. A picture has millions of samples but few kinds, so it keeps its answers. */
export class Palette {
  readonly #theme: Theme;
  readonly #coloring: Coloring;
  readonly #level: number;
  readonly #densities: Densities | null;
  /** For each slot, two words of the question and then the answer. No question is all ones. */
  readonly #cache = new Int32Array(3 * 2 ** CACHE_BITS).fill(-1);

  /** Without `densities` there is no auto contrast. */
  constructor(display: Display, level: number, densities: Densities | null) {
    this.#theme = paletteOf(display);
    this.#coloring = display.coloring;
    this.#level = level;
    this.#densities = densities;
  }

  /** Takes shares as `Samples` holds them. `marked` is the share that is born or active, as the colouring has it. */
  pixelOf(live: number, marked: number, died: number, glow: Glow): number {
    const cache = this.#cache;
    const first = live | (marked << 16);
    const second = died | (glow << 16);
    const slot = 3 * ((Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca6b)) >>> (32 - CACHE_BITS));
    if (cache[slot] !== first || cache[slot + 1] !== second) {
      cache[slot] = first;
      cache[slot + 1] = second;
      cache[slot + 2] = toPixel(this.#colorOf(live / WHOLE_SHARE, marked / WHOLE_SHARE, died / WHOLE_SHARE, glow));
    }
    return cache[slot + 2] ?? 0;
  }

  #colorOf(live: number, marked: number, died: number, glow: Glow): Rgb {
    const theme = this.#theme;
    const { dead } = theme;
    const own = this.#densities && live > 0 ? toneOf(live, this.#level, this.#densities) : live;
    const tone = glow === GLOWS.halo ? HALO_TONE : Math.max(own, glow === GLOWS.lone ? LONE_TONE : 0);
    const markedPart = marked > 0 ? Math.min(marked / live, 1) : 0;
    const channel = (index: 0 | 1 | 2): number => {
      if (this.#coloring === 'activity') {
        // One glider among the ash of a large sample must still show.
        const activity = marked > 0 ? mix(0.4, 1, Math.sqrt(markedPart)) : 0;
        return mix(dead[index], mix(theme.ash[index], theme.active[index], activity), mix(tone, 1, 0.45 * activity));
      }
      const hazy = mix(dead[index], theme.haze[index], Math.min(2 * tone, 1));
      const plain = mix(hazy, theme.alive[index], Math.max(2 * tone - 1, 0));
      const ground = died > 0 ? ((theme.died[index] - dead[index]) * died) / (1 - live) : 0;
      return mix(plain, mix(dead[index], theme.born[index], tone), markedPart) + ground * (1 - tone);
    };
    const byte = (index: 0 | 1 | 2): number => clamp(Math.round(channel(index)), 0, 255);
    return [byte(0), byte(1), byte(2)];
  }
}

/** How bright, from 0 to 1, a density above zero is shown. shaders/view/contrast.glsl explains each step. */
function toneOf(density: number, level: number, densities: Densities): number {
  const mean = Math.max(densities.mean, 1 / WHOLE_SHARE);
  const crowding = Math.max(densities.crowding, 1 / WHOLE_SHARE);
  const side = 2 ** level;
  const white = Math.min(2 * crowding + (2.5 * Math.sqrt(CLUMP * crowding)) / side, 1);
  const ratio = density / white;
  const bright = ratio < 0.7 ? ratio : 1 - 0.09 / (ratio - 0.4);

  const finestSide = 2 ** OVERVIEW_LEVEL;
  const variance = mean * Math.max(crowding - mean, 1 / (4 * finestSide ** 2));
  const deviations = ((density - mean) * side) / (finestSide * Math.sqrt(variance));
  const grain = 0.5 + (0.5 * deviations) / Math.sqrt(deviations ** 2 + 6);
  const rise = clamp((level - 1) / 5, 0, 1);
  const grainShare = 0.45 * rise ** 2 * (3 - 2 * rise);
  return mix(FAINTEST_LIFE, 1, mix(bright, grain, grainShare));
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
