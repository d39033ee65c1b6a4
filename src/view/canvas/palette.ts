/** The colour of a sample. It is shaders/view/paint.frag and contrast.glsl in TypeScript, and a test holds them alike. */
import { clamp } from '../../core/geometry.ts';
import { type Rgb, type Theme, toPixel } from '../../core/themes.ts';
import { type Coloring, type Display, paletteOf } from '../display.ts';
import { OVERVIEW_LEVEL } from '../samples.ts';
import { OLD_AGE, TRAIL_LENGTH } from '../traces.ts';
import { WHOLE_SHARE } from './gather.ts';
import type { Densities } from './pyramid.ts';
import { AGE, REST, TRACE_LENGTH } from './trace.ts';

/** A pattern that is alone has its own samples brightened, and the empty ones next to it glow. */
export const GLOWS = { none: 0, lone: 1, halo: 2 } as const;
export type Glow = (typeof GLOWS)[keyof typeof GLOWS];

const LONE_TONE = 0.9;
const HALO_TONE = 0.3;
const FAINTEST_LIFE = 0.16;
/** Live cells come in clumps of about this many, which makes small samples vary more than chance would. */
const CLUMP = 3;
const CACHE_BITS = 14;

/** From 0 to 1. */
interface Shares {
  readonly live: number;
  readonly marked: number;
  readonly died: number;
}

/** Colours samples for one display and level. A picture has millions of samples but few kinds, so it keeps its answers. */
export class Palette {
  readonly #theme: Theme;
  readonly #coloring: Coloring;
  readonly #hasTrails: boolean;
  readonly #traces: Uint16Array | undefined;
  readonly #level: number;
  readonly #densities: Densities | null;
  /** For each slot, two words of the question and then the answer. No question is all ones. */
  readonly #cache = new Int32Array(3 * 2 ** CACHE_BITS).fill(-1);

  /** Without `densities` there is no auto contrast, and without `traces` there are no ages or trails. */
  constructor(display: Display, level: number, densities: Densities | null, traces?: Uint16Array) {
    this.#theme = paletteOf(display);
    this.#coloring = display.coloring === 'age' && !traces ? 'plain' : display.coloring;
    this.#hasTrails = display.hasTrails;
    this.#traces = traces;
    this.#level = level;
    this.#densities = densities;
  }

  /**
   * Takes a sample's index, and shares as `Samples` holds them. `marked` is the share that is born or active, as the
   * colouring has it.
   */
  pixelOf(index: number, live: number, marked: number, died: number, glow: Glow): number {
    const cache = this.#cache;
    const first = live | (marked << 16);
    const traces = this.#traces;
    const rest =
      traces && this.#hasTrails ? Math.min(traces[TRACE_LENGTH * index + REST] ?? 0, TRAIL_LENGTH) : TRAIL_LENGTH;
    const hasAge = traces && live > 0 && this.#coloring === 'age';
    const age = hasAge ? Math.min(traces[TRACE_LENGTH * index + AGE] ?? 0, OLD_AGE) : 0;
    const second = died | (glow << 16) | (rest << 18) | (age << 25);
    const slot = 3 * ((Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca6b)) >>> (32 - CACHE_BITS));
    if (cache[slot] !== first || cache[slot + 1] !== second) {
      const shares = { live: live / WHOLE_SHARE, marked: marked / WHOLE_SHARE, died: died / WHOLE_SHARE };
      cache[slot] = first;
      cache[slot + 1] = second;
      cache[slot + 2] = toPixel(this.#colorOf(shares, glow, age, rest));
    }
    return cache[slot + 2] ?? 0;
  }

  #colorOf({ live, marked, died }: Shares, glow: Glow, age: number, rest: number): Rgb {
    const theme = this.#theme;
    const trail = (1 - rest / TRAIL_LENGTH) ** 1.5;
    const way = (2 * Math.log(age + 1)) / Math.log(OLD_AGE + 1);
    const own = this.#densities && live > 0 ? toneOf(live, this.#level, this.#densities) : live;
    const tone = glow === GLOWS.halo ? HALO_TONE : Math.max(own, glow === GLOWS.lone ? LONE_TONE : 0);
    const markedPart = marked > 0 ? Math.min(marked / live, 1) : 0;
    const channel = (index: 0 | 1 | 2): number => {
      const ground = mix(theme.dead[index], theme.trail[index], trail);
      if (this.#coloring === 'age' && glow !== GLOWS.halo) {
        const youth = mix(theme.young[index], theme.grown[index], Math.min(way, 1));
        return mix(ground, mix(youth, theme.old[index], Math.max(way - 1, 0)), tone);
      }
      if (this.#coloring === 'activity') {
        // One glider among the ash of a large sample must still show.
        const activity = marked > 0 ? mix(0.4, 1, Math.sqrt(markedPart)) : 0;
        return mix(ground, mix(theme.ash[index], theme.active[index], activity), mix(tone, 1, 0.45 * activity));
      }
      const hazy = mix(ground, theme.haze[index], Math.min(2 * tone, 1));
      const plain = mix(hazy, theme.alive[index], Math.max(2 * tone - 1, 0));
      const withDead = died > 0 ? ((theme.died[index] - ground) * died) / (1 - live) : 0;
      return mix(plain, mix(ground, theme.born[index], tone), markedPart) + withDead * (1 - tone);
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
