import activitySource from '../../../../shaders/sim/activity.frag';
import copySource from '../../../../shaders/sim/copy-parcels.frag';
import { CELLS_PER_WORD, lowestBit } from '../../../core/bitmap.ts';
import { clipAreas, gridUnder, type Rect, wholeRect } from '../../../core/geometry.ts';
import type { Shader } from '../../../gl/shader.ts';
import type { Slices } from '../../../gl/slices.ts';
import type { Texture } from '../../../gl/texture.ts';
import type { GridSet } from '../grid-set.ts';
import { blockTexture, ROWS_PER_QUAD } from '../layout.ts';
import type { Tile, Tiles } from '../tiles.ts';

/** The areas cover their cells closely, and touch no other parcels. */
export interface Findings {
  /** Where the two ping-pong textures differ. */
  readonly changed: readonly Rect[];
  /** Where the board differs from the copy. Without a copy, these are the same as `changed`. */
  readonly unrepeated: readonly Rect[];
  /** Puts the parcels that were checked into a set, or takes them out, according to whether they hold life. */
  updateLiving(parcels: GridSet): void;
}

/** The parcels to check in one tile. */
interface ParcelList {
  readonly tile: Tile;
  /** The column and row of each in the tile. */
  readonly entries: Uint32Array;
  readonly texture: Texture;
  copy?: Texture;
}

/** activity.frag gives these for each entry, in this order, and a spare number. */
const [CHANGED, UNREPEATED, LIVING, ANSWERS] = [0, 1, 2, 4];

export class CheckShaders {
  readonly copy: Shader;
  readonly activity: Shader;

  constructor(tiles: Tiles) {
    const { width, height } = tiles.layout.parcel;
    const defines = { PARCEL_WORDS: width / CELLS_PER_WORD, PARCEL_QUADS: height / ROWS_PER_QUAD };
    this.copy = tiles.shader('parcel copy', copySource, defines);
    this.activity = tiles.shader('activity check', activitySource, defines);
  }
}

/**
 * One look at what changes in some parcels. They go to the GPU as a list, so that drawing and reading back cost the
 * same however far apart they lie. It holds textures until it is disposed.
 */
export class CheckPass {
  readonly #tiles: Tiles;
  readonly #shaders: CheckShaders;
  readonly #lists: ParcelList[] = [];

  /** `areas` are whole parcels, and do not overlap. */
  constructor(tiles: Tiles, shaders: CheckShaders, areas: readonly Rect[]) {
    this.#tiles = tiles;
    this.#shaders = shaders;
    for (const tile of tiles.all) {
      const parts = tiles.partsIn(tile, areas).map((part) => gridUnder(part, tiles.layout.parcel));
      if (parts.length > 0) this.#lists.push(this.#list(tile, parts));
    }
  }

  /** Keeps the parcels' present cells, for `start` to compare with. */
  async copy(slices: Slices): Promise<void> {
    const { context, layout } = this.#tiles;
    const blocks = this.#tiles.blocksUnder(wholeRect(layout.parcel));
    for (const list of this.#lists) {
      const { tile, texture } = list;
      const spec = blockTexture(layout, 'parcel copy', texture.width * blocks.width, texture.height * blocks.height);
      list.copy = context.createTexture(spec);
      const uniforms = { tile: tile.current, parcels: texture, firstBlock: [0, 0] };
      await slices.draw(this.#shaders.copy, { target: list.copy, areas: [wholeRect(spec)], uniforms });
    }
  }

  /** Resolves once the GPU has been given the check. The board may then go on, and the findings come later. */
  async start(slices: Slices): Promise<{ readonly findings: Promise<Findings> }> {
    const { context, layout } = this.#tiles;
    const blocks = this.#tiles.blocksUnder(wholeRect(layout.parcel));
    const targets: Texture[] = [];
    try {
      for (const { tile, texture, copy } of this.#lists) {
        const { width, height } = texture;
        const target = context.createTexture({ name: 'check', width, height, format: 'RGBA32UI' });
        targets.push(target);
        const uniforms = {
          tile: tile.current,
          other: tile.other,
          earlier: copy ?? tile.other,
          isEarlierACopy: Number(copy !== undefined),
          tileSize: [tile.rect.width, tile.rect.height],
          parcels: texture,
        };
        const draw = { target, areas: [wholeRect(target)], uniforms };
        await slices.draw(this.#shaders.activity, draw, blocks.width * blocks.height);
      }
      const findings = Promise.all(targets.map((target) => context.read(target))).then((read) => this.#decode(read));
      // A cancelled step never awaits them; a lost context is reported by the next call anyway.
      findings.catch(() => {});
      return { findings };
    } finally {
      for (const target of targets) target.dispose();
    }
  }

  dispose(): void {
    for (const { texture, copy } of this.#lists) {
      texture.dispose();
      copy?.dispose();
    }
  }

  /** The texture is nearly square, and whole squares of 4×4 wide, since rasterizers work in those. */
  #list(tile: Tile, parts: readonly Rect[]): ParcelList {
    const count = parts.reduce((sum, { width, height }) => sum + width * height, 0);
    const width = 4 * Math.ceil(Math.sqrt(count) / 4);
    const size = { width, height: Math.ceil(count / width) };
    const data = new Uint32Array(2 * size.width * size.height);
    let index = 0;
    for (const part of parts) {
      for (let row = part.y; row < part.y + part.height; row++) {
        for (let column = part.x; column < part.x + part.width; column++) {
          data[index++] = column;
          data[index++] = row;
        }
      }
    }
    const texture = this.#tiles.context.createTexture({ name: 'parcels', ...size, format: 'RG32UI', data });
    return { tile, entries: data.subarray(0, index), texture };
  }

  #decode(answers: readonly Uint32Array[]): Findings {
    const { layout } = this.#tiles;
    const { width, height } = layout.parcel;
    const forEachAnswer = (question: number, visit: (answer: number, x: number, y: number) => void): void => {
      for (const [list, { tile, entries }] of this.#lists.entries()) {
        const values = answers[list] ?? new Uint32Array();
        for (let entry = 0; 2 * entry < entries.length; entry++) {
          const x = tile.rect.x + (entries[2 * entry] ?? 0) * width;
          const y = tile.rect.y + (entries[2 * entry + 1] ?? 0) * height;
          visit(values[ANSWERS * entry + question] ?? 0, x, y);
        }
      }
    };
    const areasOf = (question: number): Rect[] => {
      const runs: Run[] = [];
      forEachAnswer(question, (answer, x, y) => answer !== 0 && extendRuns(runs, answer, x, y));
      return clipAreas(runs.map(areaOfRun), wholeRect(layout));
    };
    return {
      changed: areasOf(CHANGED),
      unrepeated: areasOf(UNREPEATED),
      updateLiving: (living) => forEachAnswer(LIVING, (answer, x, y) => living.set(living.pieceAt(x, y), answer !== 0)),
    };
  }
}

/** Columns of cells without a gap in one row of parcels. A busy board has few runs, so it is quick to deal with. */
interface Run {
  readonly left: number;
  right: number;
  /** Where the row of parcels starts, and a bit for each of its rows of quads that the run takes in. */
  readonly y: number;
  rows: number;
}

/** Adds the quads that an answer names, in the parcel that starts at (x, y). */
function extendRuns(runs: Run[], answer: number, x: number, y: number): void {
  const columns = answer & 0xffff;
  const left = x + lowestBit(columns) * CELLS_PER_WORD;
  const right = x + (32 - Math.clz32(columns)) * CELLS_PER_WORD;
  const last = runs.at(-1);
  if (last?.y === y && last.right === left) {
    last.right = right;
    last.rows |= answer >>> 16;
  } else {
    runs.push({ left, right, y, rows: answer >>> 16 });
  }
}

function areaOfRun({ left, right, y, rows }: Run): Rect {
  const [top, bottom] = [lowestBit(rows), 32 - Math.clz32(rows)];
  return { x: left, y: y + top * ROWS_PER_QUAD, width: right - left, height: (bottom - top) * ROWS_PER_QUAD };
}
