import backdropSource from '../../../shaders/view/backdrop.frag';
import copySource from '../../../shaders/view/copy.frag';
import rollUpVertex from '../../../shaders/view/roll-up.vert';
import torusFragment from '../../../shaders/view/torus.frag';
import torusVertex from '../../../shaders/view/torus.vert';
import { type Rect, type Size, wholeRect } from '../../core/geometry.ts';
import type { GlContext } from '../../gl/context.ts';
import { GrowingTexture } from '../../gl/growing-texture.ts';
import { Shader, type Uniforms } from '../../gl/shader.ts';
import type { Texture } from '../../gl/texture.ts';
import type { Camera } from '../camera.ts';
import { type Display, paletteOf, unitColor } from '../display.ts';
import { firstSheet, stagesAt } from '../roll-up.ts';
import { wholeWindow } from '../ruler.ts';
import type { SampleWindow } from '../samples.ts';
import { radiusIn, TORUS_SHAPE, type TorusPose } from '../torus-pose.ts';
import type { PaintedSamples } from './painter.ts';

interface Scene {
  readonly camera: Camera;
  readonly display: Display;
  readonly pose: TorusPose;
}

const MESH = { SEGMENTS: 128, SIDES: 64 };
const BACKDROP = new Shader({ name: 'backdrop', fragment: backdropSource });
const TORUS = new Shader({
  name: 'torus',
  vertex: torusVertex,
  fragment: torusFragment,
  defines: { ...MESH, ...TORUS_SHAPE, IS_ROLLING: 0 },
});
const ROLLING = new Shader({
  name: 'rolling board',
  vertex: rollUpVertex,
  fragment: torusFragment,
  defines: { ...MESH, ...TORUS_SHAPE, IS_ROLLING: 1 },
});
const COPY = new Shader({ name: 'copy', fragment: copySource });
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

/**
 * Draws a painting of the whole board wrapped round a torus. A null target is the canvas. Any other also gets the bottom
 * row first, since some drivers would smooth the edges of a mirrored picture differently.
 */
export function drawTorus(context: GlContext, target: Texture | null, painting: PaintedSamples, scene: Scene): void {
  drawMesh(context, target, TORUS, scene.camera, uniformsFor(painting, scene));
}

/** Draws on the canvas a board that is still rolling up. Its parts hide each other in any order, so it needs depth. */
export class RollUpPass {
  readonly #context: GlContext;
  readonly #picture: GrowingTexture;

  constructor(context: GlContext) {
    this.#context = context;
    this.#picture = new GrowingTexture(context, { name: 'rolling board', format: 'RGBA8', hasDepth: true });
  }

  draw(painting: PaintedSamples, scene: Scene, progress: number): void {
    const { camera, pose } = scene;
    const picture = this.#picture.holding(camera.pixels);
    const sheet = firstSheet(camera, pose.frame);
    drawMesh(this.#context, picture, ROLLING, camera, {
      ...uniformsFor(painting, scene),
      ...stagesAt(progress),
      sheetSize: [sheet.width / radiusIn(pose.frame), sheet.height / radiusIn(pose.frame)],
      sheetMiddle: middleInClipSpace(sheet, camera.viewport),
    });
    this.#context.draw(COPY, { target: null, uniforms: { picture } });
  }

  /** Frees its memory. It can draw again afterwards. */
  dispose(): void {
    this.#picture.dispose();
  }
}

function drawMesh(
  context: GlContext,
  target: Texture | null,
  shader: Shader,
  camera: Camera,
  uniforms: Uniforms,
): void {
  const areas = [wholeRect(camera.pixels)];
  context.draw(BACKDROP, { target, areas, uniforms });
  context.draw(shader, { target, areas, vertices: 6 * MESH.SEGMENTS * MESH.SIDES, uniforms });
}

function uniformsFor({ texture, window }: PaintedSamples, scene: Scene): Uniforms {
  const { camera, display } = scene;
  const { board, viewport } = camera;
  const { frame, front, tilt } = scene.pose;
  const theme = paletteOf(display);
  return {
    tilt,
    middle: middleInClipSpace(frame, viewport),
    reach: [(2 * radiusIn(frame)) / viewport.width, (2 * radiusIn(frame)) / viewport.height],
    painted: texture,
    lapSize: [board.width / 2 ** window.level, board.height / 2 ** window.level],
    firstSample: [-window.x, -window.y],
    front: [front.x, front.y],
    gridStrength: Number(display.showsGrid && window.level === 0),
    gridWidth: Math.max(Math.floor(viewport.pixelRatio), 1),
    seamStrength: Number(display.showsSeam),
    seamWidth: SEAM_WIDTH * viewport.pixelRatio,
    backgroundColor: unitColor(theme.dead),
    accentColor: unitColor(theme.accent),
  };
}

function middleInClipSpace({ x, y, width, height }: Rect, viewport: Size): number[] {
  return [(2 * x + width) / viewport.width - 1, 1 - (2 * y + height) / viewport.height];
}
