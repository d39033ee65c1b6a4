import { createFramebufferInfo, createTexture, setTextureFromArray } from 'twgl.js';
import { DeviceError, TorusLifeError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import type { GlObjects, Release } from './objects.ts';

const BYTES_PER_TEXEL = {
  RGBA8: 4,
  RGBA16UI: 8,
  R32UI: 4,
  RG32UI: 8,
  RGBA32UI: 16,
} as const;

export interface TextureSpec extends Size {
  /** Quoted in errors. */
  readonly name: string;
  readonly format: keyof typeof BYTES_PER_TEXEL;
  /** Makes it an array texture. A draw then fills all layers at once, one output each. */
  readonly layers?: number;
  /** Linear filtering, which integer formats do not allow. */
  readonly isSmooth?: boolean;
  /** Gives it a depth buffer, so that of the triangles of one draw the nearest shows. */
  readonly hasDepth?: boolean;
  /** Zeros if left out. */
  readonly data?: Uint8Array | Uint32Array;
}

export function textureBytes({ width, height, layers = 1, format }: TextureSpec): number {
  return width * height * layers * BYTES_PER_TEXEL[format];
}

/** A texture that can be drawn into, and wraps (REPEAT). Made by `GlContext.createTexture`. */
export class Texture implements Size {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly layers: number;
  readonly hasDepth: boolean;

  readonly #gl: WebGL2RenderingContext;
  readonly #objects: GlObjects;
  readonly #internalFormat: GLenum;
  readonly #isArray: boolean;
  readonly #releases: Release[] = [];
  #handle: WebGLTexture | null;
  #framebuffer: WebGLFramebuffer | undefined;

  constructor(gl: WebGL2RenderingContext, objects: GlObjects, spec: TextureSpec) {
    this.name = spec.name;
    this.width = spec.width;
    this.height = spec.height;
    this.layers = spec.layers ?? 1;
    this.hasDepth = spec.hasDepth ?? false;
    this.#gl = gl;
    this.#objects = objects;
    this.#internalFormat = gl[spec.format];
    this.#isArray = spec.layers !== undefined;
    const handle = createTexture(gl, {
      target: this.#isArray ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D,
      internalFormat: this.#internalFormat,
      width: spec.width,
      height: spec.height,
      depth: spec.layers,
      src: spec.data,
      // twgl's defaults would make an integer texture sample as zero, with no error.
      minMag: spec.isSmooth ? gl.LINEAR : gl.NEAREST,
      wrap: gl.REPEAT,
      auto: false,
    });
    this.#handle = handle;
    this.#releases.push(objects.adopt('textures', () => gl.deleteTexture(handle), textureBytes(spec)));
  }

  get handle(): WebGLTexture {
    if (!this.#handle) throw new TorusLifeError(`The texture "${this.name}" has been disposed.`);
    return this.#handle;
  }

  /** Makes this the target of draws and the source of reads. */
  bindAsTarget(): void {
    const gl = this.#gl;
    this.#framebuffer ??= this.#createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
  }

  /** Whether the driver can draw into all layers at once. It makes the page wait for the driver. */
  isDrawable(): boolean {
    this.bindAsTarget();
    return this.#gl.checkFramebufferStatus(this.#gl.FRAMEBUFFER) === this.#gl.FRAMEBUFFER_COMPLETE;
  }

  /** Replaces every texel of a texture without layers. */
  upload(data: NonNullable<TextureSpec['data']>): void {
    const { width, height } = this;
    setTextureFromArray(this.#gl, this.handle, data, { internalFormat: this.#internalFormat, width, height });
  }

  /** Takes the top left of a texture of the same format. Neither may have layers. */
  copy(source: Texture, { width, height }: Size): void {
    const gl = this.#gl;
    source.bindAsTarget();
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
  }

  /** Fills a texture of an integer format with zeros. */
  clear(): void {
    const gl = this.#gl;
    this.bindAsTarget();
    for (let layer = 0; layer < this.layers; layer++) gl.clearBufferuiv(gl.COLOR, layer, [0, 0, 0, 0]);
  }

  dispose(): void {
    for (const release of this.#releases) release();
    this.#handle = null;
    this.#framebuffer = undefined;
  }

  #createFramebuffer(): WebGLFramebuffer {
    const gl = this.#gl;
    const attachments = Array.from({ length: this.layers }, (_, layer) => ({
      attachment: this.handle,
      layer: this.#isArray ? layer : undefined,
    }));
    const { framebuffer } = createFramebufferInfo(gl, attachments, this.width, this.height);
    if (!framebuffer) throw new DeviceError(`The GPU could not draw into "${this.name}".`);
    this.#releases.push(this.#objects.adopt('framebuffers', () => gl.deleteFramebuffer(framebuffer)));
    if (this.hasDepth) this.#attachDepth(framebuffer);
    return framebuffer;
  }

  #attachDepth(framebuffer: WebGLFramebuffer): void {
    const gl = this.#gl;
    const depth = gl.createRenderbuffer();
    this.#releases.push(this.#objects.adopt('buffers', () => gl.deleteRenderbuffer(depth)));
    gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, this.width, this.height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
  }
}
