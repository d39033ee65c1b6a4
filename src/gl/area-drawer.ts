/** A draw runs its shader over a list of areas: rectangles that lie inside their texture or board, and do not wrap. */
import { isSameSize, type Rect, type Size } from '../core/geometry.ts';
import type { GlObjects } from './objects.ts';

const WHOLE_VIEWPORT = new Float32Array([-1, -1, 3, -1, -1, 3]);

/** Runs the current program over rectangles of the current target, in one draw call. */
export class AreaDrawer {
  readonly #gl: WebGL2RenderingContext;
  readonly #buffer: WebGLBuffer;
  readonly #triangles = new WeakMap<readonly Rect[], Size & { readonly corners: Float32Array }>();
  #uploaded: Float32Array | undefined;

  constructor(gl: WebGL2RenderingContext, objects: GlObjects) {
    this.#gl = gl;
    this.#buffer = gl.createBuffer();
    objects.adopt('buffers', () => gl.deleteBuffer(this.#buffer));
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  draw(areas: readonly Rect[], target: Size): void {
    const gl = this.#gl;
    const only = areas.length === 1 ? areas[0] : undefined;
    if (only) gl.viewport(only.x, only.y, only.width, only.height);
    else gl.viewport(0, 0, target.width, target.height);

    const corners = only ? WHOLE_VIEWPORT : this.#trianglesOf(areas, target);
    if (corners !== this.#uploaded) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
      gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW);
      this.#uploaded = corners;
    }
    gl.drawArrays(gl.TRIANGLES, 0, corners.length / 2);
  }

  /** A run draws the same areas pass after pass. */
  #trianglesOf(areas: readonly Rect[], target: Size): Float32Array {
    const known = this.#triangles.get(areas);
    if (known && isSameSize(known, target)) return known.corners;
    const corners = triangles(areas, target);
    this.#triangles.set(areas, { width: target.width, height: target.height, corners });
    return corners;
  }
}

/** Two triangles an area, in clip space. */
function triangles(areas: readonly Rect[], target: Size): Float32Array {
  const corners = new Float32Array(areas.length * 12);
  for (const [index, { x, y, width, height }] of areas.entries()) {
    const x0 = (2 * x) / target.width - 1;
    const x1 = (2 * (x + width)) / target.width - 1;
    const y0 = (2 * y) / target.height - 1;
    const y1 = (2 * (y + height)) / target.height - 1;
    corners.set([x0, y0, x1, y0, x0, y1, x0, y1, x1, y0, x1, y1], index * 12);
  }
  return corners;
}
