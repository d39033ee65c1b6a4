import countSource from '../../../shaders/view/overview-count.frag';
import reduceSource from '../../../shaders/view/overview-reduce.frag';
import { boundingRect, intersect, type Rect } from '../../core/geometry.ts';
import type { Rule } from '../../core/rule.ts';
import type { GpuEngine } from '../../engines/gpu/engine.ts';
import { SectorSet } from '../../engines/gpu/sectors.ts';
import { Shader, type UniformRecord } from '../../gl/shader.ts';
import { totalArea } from '../../gl/slices.ts';
import type { Texture } from '../../gl/texture.ts';
import { OverviewLevel } from './overview-level.ts';
import { OVERVIEW_LEVEL, samplesUnder } from './samples.ts';

/** One draw call of a refresh, for the caller to issue at once or in slices. */
export interface RefreshDraw {
  readonly shader: Shader;
  readonly draw: { readonly target: Texture; readonly areas: readonly Rect[]; readonly uniforms: UniformRecord };
  /** Texels read for each fragment. */
  readonly cost: number;
}

const REDUCE = new Shader({ name: 'overview reduction', fragment: reduceSource });
/** An edit changes what the cells this near will do in the generations that tell activity from ash. */
const ACTIVITY_REACH = 4;

/** A board's samples at every level from the overview's finest to a single sample, and which of them are stale. */
export class Pyramid {
  readonly #engine: GpuEngine;
  readonly #finest: OverviewLevel;
  readonly #coarser: OverviewLevel[] = [];
  readonly #watch: ReturnType<GpuEngine['watchChanges']>;
  /** The rule under which all its samples know their activity, if they do. */
  #activityRule: Rule | null = null;

  constructor(engine: GpuEngine, longestSide: number) {
    const createLevel = (level: number): OverviewLevel =>
      new OverviewLevel(engine.tiles.context, engine, level, longestSide);
    this.#engine = engine;
    this.#finest = createLevel(OVERVIEW_LEVEL);
    for (let level = OVERVIEW_LEVEL; 2 ** level < Math.max(engine.width, engine.height); level++) {
      this.#coarser.push(createLevel(level + 1));
    }
    this.#watch = engine.watchChanges();
  }

  /** The nearest level that it has. */
  level(level: number): OverviewLevel {
    return this.#coarser[Math.min(level - OVERVIEW_LEVEL, this.#coarser.length) - 1] ?? this.#finest;
  }

  /** The cells that a refresh must count. */
  staleAreas(withActivity: boolean): readonly Rect[] {
    const { changed } = this.#watch;
    if (!withActivity) return changed.areas();
    const stale = new SectorSet(this.#engine.tiles.layout).add(changed.areas(), ACTIVITY_REACH);
    if (this.#activityRule !== this.#engine.rule) {
      // A new watch starts with all that may be alive.
      const living = this.#engine.watchChanges();
      stale.add(living.changed.areas());
      living.stop();
    }
    return stale.areas();
  }

  /** The draws that refresh `areas`. For activity, the tiles' other textures must hold a later generation. */
  *draws(areas: readonly Rect[], withActivity: boolean): Generator<RefreshDraw> {
    const { tiles, width, height } = this.#engine;
    const boardSize = [width, height];
    const shader = tiles.shader('overview count', countSource, { WITH_ACTIVITY: Number(withActivity) });
    for (const { rect, current, other } of tiles.all) {
      const origin = samplesUnder(rect, OVERVIEW_LEVEL);
      const samples = areas
        .flatMap((area) => intersect(area, rect) ?? [])
        .map((part) => samplesUnder(part, OVERVIEW_LEVEL));
      for (const strip of this.#finest.strips(samples)) {
        const uniforms = {
          tile: current,
          tileAhead: other,
          tileOrigin: [origin.x, origin.y],
          boardSize,
          shift: strip.shift,
        };
        const draw = { target: this.#finest.texture, areas: strip.areas, uniforms };
        yield { shader, draw, cost: withActivity ? 16 : 8 };
      }
    }
    for (const level of this.#coarser) {
      const finer = this.level(level.level - 1);
      for (const strip of level.strips(merged(areas.map((area) => samplesUnder(area, level.level))))) {
        const uniforms = { ...finer.uniforms, finerSide: 2 ** finer.level, boardSize, shift: strip.shift };
        yield { shader: REDUCE, draw: { target: level.texture, areas: strip.areas, uniforms }, cost: 4 };
      }
    }
  }

  markFresh(withActivity: boolean): void {
    this.#watch.changed.clear();
    this.#activityRule = withActivity ? this.#engine.rule : null;
  }

  dispose(): void {
    this.#watch.stop();
    for (const { texture } of [this.#finest, ...this.#coarser]) texture.dispose();
  }
}

/** Towards the top of the pyramid areas pile up on the same samples, and one rectangle round them all is cheaper. */
function merged(areas: readonly Rect[]): readonly Rect[] {
  const bounds = boundingRect(areas);
  return bounds && totalArea([bounds]) <= totalArea(areas) ? [bounds] : areas;
}
