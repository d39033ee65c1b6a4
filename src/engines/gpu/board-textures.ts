/**
 * All that a renderer may know of a GPU engine.
 *
 * A large board cannot be read back for every frame, so the renderer's shaders read the engine's own textures, through
 * shaders/lib/board.glsl. This file is the only way in. It lets the renderer read the cells and learn where they
 * changed. Nothing in it changes the board, and margins, sectors and scheduling stay the engine's own business.
 */
import type { Engine } from '../../core/engine.ts';
import type { Rect } from '../../core/geometry.ts';
import type { GlContext } from '../../gl/context.ts';
import type { Defines, Shader } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';

export { ROWS_PER_QUAD } from './layout.ts';

export interface TexturedBoard extends Pick<Engine, 'width' | 'height' | 'rule' | 'generation'> {
  readonly textures: BoardTextures;
  /** Once it is true, the textures are gone. */
  readonly isDisposed: boolean;
}

export function hasTextures(engine: Engine): engine is Engine & TexturedBoard {
  return 'textures' in engine;
}

export interface BoardTextures {
  readonly context: GlContext;
  readonly tiles: readonly TileTextures[];
  /** Goes up whenever the cells in the current textures may have changed. */
  readonly revision: number;
  /** Whether the other textures hold the generation before, as they do after a pass of one generation. */
  readonly holdsGenerationBefore: boolean;

  /** Makes a shader that can include shaders/lib/board.glsl. */
  shader(name: string, fragment: string, defines?: Defines): Shader;
  watchChanges(): ChangeWatch;
  /** Runs a task between the engine's calls, so that the board holds still. The task must not await such a call. */
  holdStill(task: (lookAhead: LookAhead) => Promise<void>): Promise<void>;
}

/** A tile's two textures change places after every pass, so take them anew for each draw. */
export interface TileTextures {
  /** The tile's own cells on the board. Its corner is a multiple of 32. */
  readonly rect: Rect;
  /** It holds one whole generation, even while a step is under way, so a frame need not wait for the engine. */
  readonly current: Texture;
  /** The next pass is drawn into this one. */
  readonly other: Texture;
}

/** Collects the places where cells may have changed. A new watch starts with every place that may hold life. */
export interface ChangeWatch {
  /**
   * Areas that cover those places without overlapping, and also all cells within `reach` of them.
   * `withAllLife` adds whatever may be alive, changed or not.
   */
  areas(options?: { readonly reach?: number; readonly withAllLife?: boolean }): readonly Rect[];
  /** Call it only while the board holds still, or a pass that is under way could be missed. */
  clear(): void;
  stop(): void;
}

/**
 * Draws a later generation of some areas into the other textures, and leaves the board where it is.
 * It goes four generations on, or fewer if the rule or the board's size allows no pass that long.
 */
export type LookAhead = (within: readonly Rect[], signal?: AbortSignal) => Promise<unknown>;
