import countSource from '../../../shaders/view/overview-count.frag';
import reduceSource from '../../../shaders/view/overview-reduce.frag';
import { boundingRect, clipAreas, cutAlongGrid, type Rect, type Size, totalArea } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { ChangeWatch, TexturedBoard } from '../../engines/gpu/board-textures.ts';
import type { GlContext } from '../../gl/context.ts';
import { Shader, type Uniforms } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import { OVERVIEW_LEVEL, samplesUnder, sizeInSamples } from '../samples.ts';

/** One draw call of a refresh, for the caller to issue at once or in slices. */
interface RefreshDraw {
  readonly shader: Shader;
  readonly draw: { readonly target: Texture; readonly areas: readonly Rect[]; readonly uniforms: Uniforms };
  /** Texels read for each fragment. */
  readonly cost: number;
}

export const SAMPLE_FORMAT = 'RGBA16UI';

const REDUCE = new Shader({ name: 'overview reduction', fragment: reduceSource });
/** Activity is found by looking up to four generations ahead, so a change can alter it this many cells away. */
const ACTIVITY_REACH = 4;

/** A board's samples at every level from the overview's finest to a single sample, and which of them are stale. */
export class Pyramid {
  readonly #engine: TexturedBoard;
  readonly #finest: OverviewLevel;
  readonly #coarser: OverviewLevel[] = [];
  readonly #watch: ChangeWatch;
  /** The rule under which the samples' activity was found, or null if the last refresh left activity out. */
  #activityRule: Rule | null = null;

  constructor(engine: TexturedBoard, longestSide: number) {
    const createLevel = (level: number): OverviewLevel =>
      new OverviewLevel(engine.textures.context, engine, level, longestSide);
    this.#engine = engine;
    this.#finest = createLevel(OVERVIEW_LEVEL);
    for (let level = OVERVIEW_LEVEL; 2 ** level < Math.max(engine.width, engine.height); level++) {
      this.#coarser.push(createLevel(level + 1));
    }
    this.#watch = engine.textures.watchChanges();
  }

  /** The level asked for, or the nearest one that there is. */
  level(level: number): OverviewLevel {
    return this.#coarser[Math.min(level - OVERVIEW_LEVEL, this.#coarser.length) - 1] ?? this.#finest;
  }

  /** The cells that a refresh must count. */
  staleAreas(withActivity: boolean): readonly Rect[] {
    if (!withActivity) return this.#watch.areas();
    return this.#watch.areas({ reach: ACTIVITY_REACH, withAllLife: this.#activityRule !== this.#engine.rule });
  }

  /** The draws that refresh `areas`. For activity, the tiles' other textures must hold a later generation. */
  *draws(areas: readonly Rect[], withActivity: boolean): Generator<RefreshDraw> {
    const { textures, width, height } = this.#engine;
    const boardSize = [width, height];
    const shader = textures.shader('overview count', countSource, { WITH_ACTIVITY: Number(withActivity) });
    for (const { rect, current, other } of textures.tiles) {
      const origin = samplesUnder(rect, OVERVIEW_LEVEL);
      const samples = clipAreas(areas, rect).map((part) => samplesUnder(part, OVERVIEW_LEVEL));
      for (const fold of this.#finest.folds(samples)) {
        const uniforms = {
          tile: current,
          tileAhead: other,
          tileOrigin: [origin.x, origin.y],
          boardSize,
          shift: fold.shift,
        };
        const draw = { target: this.#finest.texture, areas: fold.areas, uniforms };
        yield { shader, draw, cost: withActivity ? 16 : 8 };
      }
    }
    for (const level of this.#coarser) {
      const finer = this.level(level.level - 1);
      for (const fold of level.folds(merged(areas.map((area) => samplesUnder(area, level.level))))) {
        const uniforms = { ...finer.uniforms, finerSide: 2 ** finer.level, boardSize, shift: fold.shift };
        yield { shader: REDUCE, draw: { target: level.texture, areas: fold.areas, uniforms }, cost: 4 };
      }
    }
  }

  markFresh(withActivity: boolean): void {
    this.#watch.clear();
    this.#activityRule = withActivity ? this.#engine.rule : null;
  }

  dispose(): void {
    this.#watch.stop();
    for (const { texture } of [this.#finest, ...this.#coarser]) texture.dispose();
  }
}

/** At coarse levels many areas fall on the same samples, and one rectangle round them all is cheaper. */
function merged(areas: readonly Rect[]): readonly Rect[] {
  const bounds = boundingRect(areas);
  return bounds && totalArea([bounds]) <= totalArea(areas) ? [bounds] : areas;
}

/** Texels to draw in one fold of a level. Adding `shift` to a texel gives its sample on the board. */
interface Fold {
  readonly areas: Rect[];
  readonly shift: readonly [number, number];
}

/**
 * The samples of one size for a whole board. On a long, thin board they may outrun the longest texture, so they are
 * cut into folds that lie side by side. shaders/view/overview.glsl reads them back.
 */
export class OverviewLevel {
  readonly level: number;
  readonly size: Size;
  readonly texture: Texture;
  /** What shaders/view/overview.glsl needs. */
  readonly uniforms: Uniforms;
  readonly #foldLength: number;

  constructor(context: GlContext, board: Size, level: number, longestSide: number) {
    const foldShift = Math.floor(Math.log2(longestSide));
    const { width, height } = sizeInSamples(board, level);
    this.level = level;
    this.size = { width, height };
    // Folding cannot help a level that is too long both ways.
    this.#foldLength = Math.min(width, height) > 2 ** foldShift ? 2 ** 30 : 2 ** foldShift;
    this.texture = context.createTexture({
      name: `overview level ${level}`,
      format: SAMPLE_FORMAT,
      width: Math.min(width, this.#foldLength) * Math.ceil(height / this.#foldLength),
      height: Math.min(height, this.#foldLength) * Math.ceil(width / this.#foldLength),
    });
    this.uniforms = { overview: this.texture, overviewSize: [width, height], foldShift: Math.log2(this.#foldLength) };
  }

  /** Where rectangles of samples lie in the texture. */
  folds(samples: readonly Rect[]): Fold[] {
    const length = this.#foldLength;
    const folds = new Map<number, Fold>();
    for (const piece of samples.flatMap((rect) => [...cutAlongGrid(rect, { width: length, height: length })])) {
      const [across, down] = [Math.floor(piece.x / length), Math.floor(piece.y / length)];
      const shift = [across * length - down * this.size.width, down * length - across * this.size.height] as const;
      const fold = folds.get(across + down) ?? { areas: [], shift };
      fold.areas.push({ ...piece, x: piece.x - shift[0], y: piece.y - shift[1] });
      folds.set(across + down, fold);
    }
    return [...folds.values()];
  }
}
