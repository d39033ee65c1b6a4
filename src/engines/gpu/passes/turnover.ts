/**
 * Counts the births and deaths of many passes on the GPU, and reads them back together.
 *
 * The board is counted in squares of 256² cells. For each pass, every square in which something may change gets a slot
 * in one texture. When the slots are full they are summed into a row of a second texture, and only when that is full,
 * or the counts are asked for, does anything wait for the GPU.
 */
import turnoverSource from '../../../../shaders/sim/turnover.frag';
import sumSource from '../../../../shaders/sim/turnover-sum.frag';
import { cutAlongGrid, type Rect, type Size } from '../../../core/geometry.ts';
import type { Rule } from '../../../core/rule.ts';
import { unlessAborted } from '../../../core/task.ts';
import { Shader } from '../../../gl/shader.ts';
import type { Slices } from '../../../gl/slices.ts';
import type { Texture } from '../../../gl/texture.ts';
import { ruleSource } from '../rule-source.ts';
import type { Tile, Tiles } from '../tiles.ts';

/** These three are fixed by the shaders. */
const SQUARE: Size = { width: 256, height: 256 };
const SLOT: Size = { width: 16, height: 4 };
const SQUARES_PER_LIST_ROW = 256;

/** Their texture is 2,048 high, which every driver allows. */
const SLOTS = 512;
const ROWS_OF_SUMS = 16;
/** What a strip costs for each generation, counted in fragments of a step. */
const WORK_PER_STRIP = 2;

const SUM = new Shader({ name: 'turnover sum', fragment: sumSource });

/** What the generations since the first pass did, in order. */
export interface Changes {
  readonly births: Float64Array;
  readonly deaths: Float64Array;
  /** The cells of the squares in which anything was born or died. */
  readonly busyCells: Float64Array;
}

/** The squares under some areas: a texture that lists their corners, and each tile's part of that list. */
interface SquareList {
  readonly areas: readonly Rect[];
  readonly texture: Texture;
  readonly parts: readonly { readonly tile: Tile; readonly first: number; readonly end: number }[];
}

/** Slots that were filled one after another, for the pass of `stride` that starts `offset` generations in. */
interface SlotRun {
  readonly slots: number;
  readonly offset: number;
  readonly stride: number;
}

/** Compiles the counting shader of one rule, once for each stride. */
export class TurnoverShaders {
  readonly #rule: Rule;
  readonly #tiles: Tiles;
  readonly #shaders = new Map<number, Shader>();

  constructor(tiles: Tiles, rule: Rule) {
    this.#tiles = tiles;
    this.#rule = rule;
  }

  async forStride(stride: number, signal: AbortSignal | undefined): Promise<Shader> {
    const known = this.#shaders.get(stride);
    if (known) return known;
    const source = `${turnoverSource}\n${ruleSource(this.#rule).glsl}`;
    const shader = this.#tiles.shader(`turnover ${this.#rule.name}`, source, { GENERATIONS: stride });
    await unlessAborted(this.#tiles.context.prepare(shader), signal);
    this.#shaders.set(stride, shader);
    return shader;
  }
}

/** The counts of up to `generations` generations. It holds textures until it is disposed. */
export class TurnoverLog {
  readonly #tiles: Tiles;
  readonly #shaders: TurnoverShaders;
  readonly #changes: Changes;
  readonly #slots: Texture;
  readonly #sums: Texture;
  #squares: SquareList | undefined;
  /** The slots that have been filled since the last read-back, and what they stand for. */
  #filled = 0;
  #runs: SlotRun[] = [];
  #offset = 0;

  constructor(tiles: Tiles, shaders: TurnoverShaders, generations: number) {
    const { context } = tiles;
    const format = 'RGBA32UI';
    const zeros = (): Float64Array => new Float64Array(generations);
    this.#tiles = tiles;
    this.#shaders = shaders;
    this.#changes = { births: zeros(), deaths: zeros(), busyCells: zeros() };
    this.#slots = context.createTexture({ name: 'turnovers', width: SLOT.width, height: SLOTS * SLOT.height, format });
    this.#sums = context.createTexture({
      name: 'turnover sums',
      width: SLOTS,
      height: ROWS_OF_SUMS,
      layers: 2,
      format,
    });
  }

  /** Counts the `stride` generations that follow the board in the current textures. Only `areas` may change in them. */
  async addPass(slices: Slices, areas: readonly Rect[], stride: number): Promise<void> {
    const offset = this.#offset;
    this.#offset += stride;
    if (areas.length === 0) return;
    const shader = await this.#shaders.forStride(stride, slices.signal);
    const { texture: squares, parts } = this.#listSquares(areas);
    for (const { tile, first, end } of parts) {
      for (let square = first, slots = 0; square < end; square += slots) {
        const slot = this.#filled % SLOTS;
        slots = Math.min(end - square, SLOTS - slot);
        const area = { x: 0, y: slot * SLOT.height, width: SLOT.width, height: slots * SLOT.height };
        const tileSize = [tile.rect.width, tile.rect.height];
        const uniforms = { tile: tile.current, tileSize, squares, firstSquare: square - slot };
        await slices.draw(shader, { target: this.#slots, areas: [area], uniforms }, WORK_PER_STRIP * stride);
        this.#runs.push({ slots, offset, stride });
        this.#filled += slots;
        if (this.#filled % SLOTS === 0) this.#sumSlots();
        if (this.#filled === SLOTS * ROWS_OF_SUMS) await this.#readSums();
      }
    }
  }

  /** Call it once, after the last pass. A generation that no pass covered has changed nothing. */
  async read(): Promise<Changes> {
    if (this.#filled % SLOTS !== 0) this.#sumSlots();
    if (this.#filled > 0) await this.#readSums();
    return this.#changes;
  }

  dispose(): void {
    for (const texture of [this.#slots, this.#sums, this.#squares?.texture]) texture?.dispose();
  }

  #sumSlots(): void {
    const last = this.#filled - 1;
    const row = { x: 0, y: Math.floor(last / SLOTS), width: (last % SLOTS) + 1, height: 1 };
    this.#tiles.context.draw(SUM, { target: this.#sums, areas: [row], uniforms: { slots: this.#slots } });
  }

  async #readSums(): Promise<void> {
    const { births, deaths, busyCells } = this.#changes;
    const area = { x: 0, y: 0, width: Math.min(this.#filled, SLOTS), height: Math.ceil(this.#filled / SLOTS) };
    const sums = await this.#tiles.context.read(this.#sums, area);
    const deathsLayer = sums.length / 2;
    let slot = 0;
    for (const { slots, offset, stride } of this.#runs) {
      for (let step = 0; step < stride; step++) {
        let [born, died, busySquares] = [0, 0, 0];
        for (let index = 4 * slot + step; index < 4 * (slot + slots); index += 4) {
          const [bornHere, diedHere] = [sums[index] ?? 0, sums[deathsLayer + index] ?? 0];
          born += bornHere;
          died += diedHere;
          if (bornHere + diedHere > 0) busySquares++;
        }
        addAt(births, offset + step, born);
        addAt(deaths, offset + step, died);
        addAt(busyCells, offset + step, busySquares * SQUARE.width * SQUARE.height);
      }
      slot += slots;
    }
    this.#filled = 0;
    this.#runs = [];
  }

  #listSquares(areas: readonly Rect[]): SquareList {
    if (this.#squares?.areas === areas) return this.#squares;
    const corners: number[] = [];
    const parts = this.#tiles.all.map((tile) => {
      const first = corners.length / 2;
      const seen = new Set<number>();
      for (const part of this.#tiles.partsIn(tile, areas)) {
        for (const piece of cutAlongGrid(part, SQUARE)) {
          const [x, y] = [piece.x - (piece.x % SQUARE.width), piece.y - (piece.y % SQUARE.height)];
          const place = y * tile.rect.width + x;
          if (!seen.has(place)) corners.push(x, y);
          seen.add(place);
        }
      }
      return { tile, first, end: corners.length / 2 };
    });
    const size = { width: SQUARES_PER_LIST_ROW, height: Math.ceil(corners.length / 2 / SQUARES_PER_LIST_ROW) };
    const data = new Uint32Array(2 * size.width * size.height);
    data.set(corners);
    const texture = this.#tiles.context.createTexture({ name: 'squares', ...size, format: 'RG32UI', data });
    this.#squares?.texture.dispose();
    this.#squares = { areas, texture, parts };
    return this.#squares;
  }
}

function addAt(totals: Float64Array, index: number, amount: number): void {
  totals[index] = (totals[index] ?? 0) + amount;
}
