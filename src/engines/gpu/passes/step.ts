import { type Rect, totalArea, wholeRect } from '../../../core/geometry.ts';
import type { Rule } from '../../../core/rule.ts';
import { type SliceSizer, type Slices, sharedSizer } from '../../../gl/slices.ts';
import { StepShaders } from '../step-shaders.ts';
import type { Tile, Tiles } from '../tiles.ts';

/** A pass of four generations holds some 120 copies of the rule. Larger rules than this take too long to compile. */
const MOST_GATES_FOR_LONG_PASSES = 48;

/** The blocks to draw in each tile. */
export interface StepPlan {
  readonly draws: readonly { readonly tile: Tile; readonly areas: readonly Rect[] }[];
  readonly blocks: number;
}

/** Draws a later generation under one rule, from the tiles' current textures into their other ones. */
export class StepPass {
  /** The most generations that one pass advances. */
  readonly longestStride: number;
  readonly sizer: SliceSizer;

  readonly #tiles: Tiles;
  readonly #shaders: StepShaders;

  constructor(tiles: Tiles, rule: Rule) {
    this.#tiles = tiles;
    this.#shaders = new StepShaders(tiles, rule);
    this.sizer = sharedSizer(tiles.context, `step of ${this.#shaders.gates} gates`);
    this.longestStride = this.#shaders.gates <= MOST_GATES_FOR_LONG_PASSES ? tiles.layout.longestStride : 1;
  }

  /** A pass over the whole board takes in the margins too. */
  plan(awake: readonly Rect[], isWholeBoard: boolean): StepPlan {
    const tiles = this.#tiles;
    const blocksIn = (tile: Tile): Rect[] =>
      isWholeBoard ? [wholeRect(tile.current)] : tiles.partsIn(tile, awake).map((part) => tiles.blocksUnder(part));
    const draws = tiles.all.map((tile) => ({ tile, areas: blocksIn(tile) })).filter(({ areas }) => areas.length > 0);
    return { draws, blocks: totalArea(draws.flatMap(({ areas }) => areas)) };
  }

  async draw(slices: Slices, plan: StepPlan, stride: number): Promise<void> {
    const shader = await this.#shaders.forPass(stride, plan.blocks, slices.signal);
    for (const { tile, areas } of plan.draws) {
      const uniforms = { tile: tile.current, blockSize: [1 / tile.current.width, 1 / tile.current.height] };
      await slices.draw(shader, { target: tile.other, areas, uniforms });
    }
  }
}
