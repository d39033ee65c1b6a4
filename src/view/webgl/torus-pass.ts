import backdropSource from '../../../shaders/view/backdrop.frag';
import torusFragment from '../../../shaders/view/torus.frag';
import torusVertex from '../../../shaders/view/torus.vert';
import { wholeRect } from '../../core/geometry.ts';
import type { GlContext } from '../../gl/context.ts';
import { Shader } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import type { Camera } from '../camera.ts';
import { type Display, paletteOf, unitColor } from '../display.ts';
import { wholeWindow } from '../ruler.ts';
import type { SampleWindow } from '../samples.ts';
import { radiusIn, TORUS_SHAPE, type TorusPose } from '../torus-pose.ts';
import type { PaintedSamples } from './painter.ts';

const MESH = { SEGMENTS: 128, SIDES: 64 };
const BACKDROP = new Shader({ name: 'backdrop', fragment: backdropSource });
const TORUS = new Shader({
  name: 'torus',
  vertex: torusVertex,
  fragment: torusFragment,
  defines: { ...MESH, ...TORUS_SHAPE },
});
/** In CSS pixels. */
const SEAM_WIDTH = 2.4;
/** The length of a lap round the ring and of one round the tube, in radii of the torus. */
const LAP_LENGTHS = { ring: 4.5, tube: 2 };

/** The window for the torus: the whole board, in samples that are drawn at least about a pixel wide. */
export function windowForTorus({ board, viewport }: Camera, { frame }: TorusPose): SampleWindow {
  const radius = radiusIn(frame) * viewport.pixelRatio;
  const cellsPerPixel = Math.max(board.width / LAP_LENGTHS.ring, board.height / LAP_LENGTHS.tube) / radius;
  return wholeWindow(board, Math.max(Math.ceil(Math.log2(cellsPerPixel)), 0));
}

/** Draws a painting of the whole board wrapped round a torus. A null target is the canvas. */
export function drawTorus(
  context: GlContext,
  target: Texture | null,
  { texture, window }: PaintedSamples,
  { camera, display, pose }: { readonly camera: Camera; readonly display: Display; readonly pose: TorusPose },
): void {
  const { board, viewport, pixels } = camera;
  const { frame, front, tilt } = pose;
  const theme = paletteOf(display);
  const backgroundColor = unitColor(theme.dead);
  const uniforms = {
    tilt,
    // The canvas counts its rows from the bottom, and a picture from the top.
    upwards: target ? -1 : 1,
    seamWidth: SEAM_WIDTH * viewport.pixelRatio,
    gridWidth: Math.max(Math.floor(viewport.pixelRatio), 1),
    middle: [(2 * frame.x + frame.width) / viewport.width - 1, 1 - (2 * frame.y + frame.height) / viewport.height],
    reach: [(2 * radiusIn(frame)) / viewport.width, (2 * radiusIn(frame)) / viewport.height],
    painted: texture,
    lapSize: [board.width / 2 ** window.level, board.height / 2 ** window.level],
    firstSample: [-window.x, -window.y],
    front: [front.x, front.y],
    gridStrength: Number(display.showsGrid && window.level === 0),
    seamStrength: Number(display.showsSeam),
    backgroundColor,
    accentColor: unitColor(theme.accent),
  };
  const areas = [wholeRect(pixels)];
  context.draw(BACKDROP, { target, areas, uniforms: { backgroundColor } });
  context.draw(TORUS, { target, areas, vertices: 6 * MESH.SEGMENTS * MESH.SIDES, uniforms });
}
