import { qualifyDriverName } from '../core/driver-name.ts';
import { ContextLostError, DeviceError, TorusLifeError } from '../core/errors.ts';
import { type Rect, wholeRect } from '../core/geometry.ts';
import { AreaDrawer } from './area-drawer.ts';
import { GlObjects } from './objects.ts';
import { pausesBetweenPolls, type Tab, THIS_TAB, type Urgency } from './polling.ts';
import { type FreezeWarning, Programs } from './programs.ts';
import type { Shader, Uniforms } from './shader.ts';
import { Texture, type TextureSpec } from './texture.ts';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export interface Draw {
  /** The texture to draw into, or null for the canvas. */
  readonly target: Texture | null;
  /** The texels to run the shader on, as gl_FragCoord counts them; all by default. */
  readonly areas?: readonly Rect[];
  /** Draws triangles from this many vertices, which the vertex shader places itself within the first area. */
  readonly vertices?: number;
  readonly uniforms: Uniforms;
}

export interface GlOptions {
  /** The canvas that a renderer will draw on. By default the context makes a hidden one. */
  readonly canvas?: Canvas;
  readonly warnOfFreeze?: FreezeWarning;
  readonly tab?: Tab;
  /** The time in milliseconds, by which the GPU's work is timed. */
  readonly clock?: () => number;
}

const IDLENESS_PROBE: TextureSpec = { name: 'idleness probe', width: 1, height: 1, format: 'RGBA32UI' };

const ATTRIBUTES: WebGLContextAttributes = {
  alpha: false,
  antialias: false,
  depth: false,
  powerPreference: 'high-performance',
};

/** One WebGL2 context and everything made on it. Once lost it stays lost: make a new one on the restored canvas. */
export class GlContext {
  readonly canvas: Canvas;
  readonly gl: WebGL2RenderingContext;
  readonly renderer: string;
  readonly maxTextureSize: number;
  readonly clock: () => number;
  readonly objects = new GlObjects();
  /** A frame that a user is waiting to see. Until it resolves, `Slices` hands the GPU no further work. */
  rightOfWay: Promise<void> | undefined;

  readonly #programs: Programs;
  readonly #areas: AreaDrawer;
  readonly #ownsCanvas: boolean;
  readonly #tab: Tab;
  #end: 'lost' | 'disposed' | undefined;

  constructor({ canvas: givenCanvas, warnOfFreeze, tab = THIS_TAB, clock = () => performance.now() }: GlOptions = {}) {
    const canvas = givenCanvas ?? hiddenCanvas();
    const gl = canvas.getContext('webgl2', ATTRIBUTES) as WebGL2RenderingContext | null;
    if (!gl) throw new DeviceError('WebGL2 is not available in this browser.');
    if (gl.isContextLost()) throw new ContextLostError();
    this.canvas = canvas;
    this.#ownsCanvas = !givenCanvas;
    this.#tab = tab;
    this.clock = clock;
    this.gl = gl;
    this.renderer = qualifyDriverName(rendererOf(gl));
    this.maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    this.#programs = new Programs(gl, this.objects, warnOfFreeze);
    this.#areas = new AreaDrawer(gl, this.objects);
    canvas.addEventListener('webglcontextlost', this.#onLost);
  }

  get isLost(): boolean {
    return this.#end === 'lost' || this.gl.isContextLost();
  }

  assertUsable(): void {
    if (this.#end === 'disposed') throw new TorusLifeError('The GPU has been released.');
    if (this.isLost) throw new ContextLostError();
  }

  createTexture(spec: TextureSpec): Texture {
    this.assertUsable();
    if (Math.max(spec.width, spec.height) > this.maxTextureSize) {
      throw new DeviceError(`"${spec.name}" needs a texture larger than this GPU's ${this.maxTextureSize} a side.`);
    }
    return new Texture(this.gl, this.objects, spec);
  }

  /** Compiles a slow shader ahead of its first draw: without blocking the page, or else after a warning. */
  async prepare(shader: Shader): Promise<void> {
    this.assertUsable();
    await this.#programs.prepare(shader);
    if (this.#end === 'disposed') this.objects.releaseAll();
    this.assertUsable();
  }

  draw(shader: Shader, draw: Draw): void {
    this.assertUsable();
    const { gl } = this;
    const size = draw.target ?? { width: gl.drawingBufferWidth, height: gl.drawingBufferHeight };
    if (draw.target) draw.target.bindAsTarget();
    else gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    this.#programs.use(shader, draw.uniforms);
    if (draw.vertices === undefined) {
      this.#areas.draw(draw.areas ?? [wholeRect(size)], size);
    } else {
      const { x, y, width, height } = draw.areas?.[0] ?? wholeRect(size);
      gl.viewport(x, y, width, height);
      if (draw.target?.hasDepth) {
        gl.clear(gl.DEPTH_BUFFER_BIT);
        gl.enable(gl.DEPTH_TEST);
      }
      gl.drawArrays(gl.TRIANGLES, 0, draw.vertices);
      gl.disable(gl.DEPTH_TEST);
    }
  }

  /** Resolves when the GPU has done all it has been given so far, which `gl.finish` does not wait for. */
  async finish(urgency: Urgency = 'prompt'): Promise<void> {
    this.assertUsable();
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) throw new ContextLostError();
    const release = this.objects.adopt('fences', () => gl.deleteSync(fence));
    gl.flush();
    try {
      const pause = pausesBetweenPolls(this.#tab, this.clock, urgency, () => this.#blockUntilIdle());
      do {
        await pause();
        this.assertUsable();
      } while (gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED);
    } finally {
      release();
    }
  }

  /** Reads four integers a texel, row by row and layer by layer, from an integer texture. The page does not stall. */
  read(texture: Texture, area: Rect = wholeRect(texture)): Promise<Uint32Array> {
    const values = new Uint32Array(area.width * area.height * texture.layers * 4);
    return this.#readInto(values, texture, area, [this.gl.RGBA_INTEGER, this.gl.UNSIGNED_INT]);
  }

  /** Reads as `read` does, from a texture without layers, and makes the page wait for the GPU. */
  readAtOnce(texture: Texture, area: Rect = wholeRect(texture)): Uint32Array {
    const { gl } = this;
    const values = new Uint32Array(area.width * area.height * 4);
    texture.bindAsTarget();
    gl.readPixels(area.x, area.y, area.width, area.height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, values);
    return values;
  }

  /** Reads four bytes a texel from an RGBA8 texture, in the same way. */
  readColors(texture: Texture, area: Rect): Promise<Uint8ClampedArray<ArrayBuffer>> {
    const values = new Uint8ClampedArray(area.width * area.height * 4);
    return this.#readInto(values, texture, area, [this.gl.RGBA, this.gl.UNSIGNED_BYTE]);
  }

  /** Frees every object. A canvas that was given can take a new GlContext. */
  dispose(): void {
    this.canvas.removeEventListener('webglcontextlost', this.#onLost);
    this.objects.releaseAll();
    this.#end ??= 'disposed';
    // A page may have only 16 contexts, and past that the browser takes one away that may still be in use.
    if (this.#ownsCanvas) this.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  /** On Metal a read waits only for the work that wrote its texture, so this one is written after all the rest. */
  #blockUntilIdle(): void {
    const probe = this.createTexture(IDLENESS_PROBE);
    probe.clear();
    this.readAtOnce(probe);
    probe.dispose();
  }

  async #readInto<Values extends ArrayBufferView>(
    values: Values,
    texture: Texture,
    area: Rect,
    [format, type]: readonly [GLenum, GLenum],
  ): Promise<Values> {
    this.assertUsable();
    const { gl } = this;
    texture.bindAsTarget();
    const buffer = gl.createBuffer();
    const release = this.objects.adopt('buffers', () => gl.deleteBuffer(buffer));
    try {
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      gl.bufferData(gl.PIXEL_PACK_BUFFER, values.byteLength, gl.STREAM_READ);
      for (let layer = 0; layer < texture.layers; layer++) {
        const offset = (layer * values.byteLength) / texture.layers;
        gl.readBuffer(gl.COLOR_ATTACHMENT0 + layer);
        gl.readPixels(area.x, area.y, area.width, area.height, format, type, offset);
      }
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
      await this.finish();
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, values);
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
      // A context lost at the last moment would hand over zeros as if they were the board.
      this.assertUsable();
      return values;
    } finally {
      release();
    }
  }

  readonly #onLost = (event: Event): void => {
    // Without this the browser never restores the context.
    event.preventDefault();
    this.#end = 'lost';
    this.objects.forgetAll();
  };
}

function hiddenCanvas(): Canvas {
  if (typeof document !== 'undefined') return Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  if (typeof OffscreenCanvas !== 'undefined') return new OffscreenCanvas(1, 1);
  throw new DeviceError('The GPU engine needs WebGL2, so it runs only in a page or a worker.');
}

function rendererOf(gl: WebGL2RenderingContext): string {
  const masked: string = gl.getParameter(gl.RENDERER);
  // Chromium and Safari hide the name behind an extension. Firefox gives it here, and warns if the extension is used.
  const debugInfo = masked === 'WebKit WebGL' ? gl.getExtension('WEBGL_debug_renderer_info') : null;
  return debugInfo ? gl.getParameter(debugInfo.UNMASKED_RENDERER_WEBGL) : masked;
}
