/** Frames what the user sees in the clearing, for a picture with any number of pixels. */
import { type Point, type Rect, type Size, wholeRect, wrap } from '../../../core/geometry.ts';
import { Camera, middleOf } from '../../../view/camera.ts';
import { Chase } from '../../../view/chase.ts';
import { type TorusPose, turnTorus, withFacingPoint } from '../../../view/torus-pose.ts';
import type { Viewer } from '../../../view/viewer.ts';

export type CameraMove = 'stays' | 'follows' | 'turns';

/** What one frame is drawn with. */
export interface Shot {
  readonly camera: Camera;
  readonly torus: TorusPose | null;
}

/** The shot at a generation, and at a share of the way round an animation's loop. */
export type Shots = (generation: number, loopShare: number) => Shot;

export type ShotView = Pick<Viewer, 'camera' | 'clearing' | 'showsTorus' | 'torusPose' | 'autopilot'>;

const LARGEST_SIDES = { longer: 3840, shorter: 2160 };

/** The clearing's own pixels, or on a screen with more than 4K of them, as many as 4K has room for. */
export function screenResolution({ camera, clearing }: ShotView): Size {
  const { width, height } = inPixels(clearing(), camera.value);
  const { longer, shorter } = LARGEST_SIDES;
  const share = Math.min(1, longer / Math.max(width, height), shorter / Math.min(width, height));
  return { width: Math.ceil(width * share - 0.5), height: Math.ceil(height * share - 0.5) };
}

export function chaseOf({ autopilot }: ShotView): Chase | null {
  return autopilot.course.value instanceof Chase ? autopilot.course.value : null;
}

/** All of the clearing shows, in the middle. A picture of another shape has more of the board at two of its sides. */
export function planShots(view: ShotView, pixels: Size, move: CameraMove): Shots {
  const chase = move === 'follows' ? chaseOf(view) : null;
  const screen = view.camera.value.withPose({ zoom: chase?.zoom });
  const clearing = inPixels(view.clearing(), screen);
  const enlargement = Math.min(pixels.width / clearing.width, pixels.height / clearing.height);
  const { x, y } = middleOf(clearing);
  const { origin, scale, viewport } = screen;
  const still = new ShotCamera(screen, pixels, enlargement, { x: (origin.x + x) / scale, y: (origin.y + y) / scale });
  // The clearing was rounded to pixels, which moved its middle a little from where a chase keeps its quarry.
  const aim = middleOf(view.clearing());
  const shift = { x: (x - aim.x * viewport.pixelRatio) / scale, y: (y - aim.y * viewport.pixelRatio) / scale };
  const aimedAt = (place: Point): Camera =>
    new ShotCamera(screen, pixels, enlargement, { x: place.x + shift.x, y: place.y + shift.y });
  const torus = view.showsTorus.value ? { ...view.torusPose.value, frame: wholeRect(still.viewport) } : null;

  return (generation, loopShare) => {
    const place = chase?.placeAt(generation);
    if (!torus) return { camera: place ? aimedAt(place) : still, torus };
    if (place) return { camera: still, torus: withFacingPoint(torus, place, screen.board) };
    return { camera: still, torus: move === 'turns' ? turnTorus(torus, 2 * Math.PI * loopShare, 0) : torus };
  };
}

/**
 * The screen's camera with other pixels. An ordinary camera would round its cells to whole pixels and keep its zoom in a
 * range, and so frame each resolution differently.
 */
class ShotCamera extends Camera {
  override readonly scale: number;
  override readonly origin: Point;
  readonly #screen: Camera;

  constructor(screen: Camera, pixels: Size, enlargement: number, middle: Point) {
    const { board, viewport } = screen;
    // No line is thinner than a pixel, so a small picture is drawn as if zoomed out, where the grid fades.
    const pixelRatio = Math.max(viewport.pixelRatio * enlargement, Math.min(viewport.pixelRatio, 1));
    const scale = screen.scale * enlargement;
    const size = { width: pixels.width / pixelRatio, height: pixels.height / pixelRatio };
    super(board, { ...size, pixelRatio }, { ...middle, zoom: scale / pixelRatio });
    this.#screen = screen;
    this.scale = scale;
    this.origin = {
      x: Math.round(wrap(middle.x, board.width) * scale - pixels.width / 2),
      y: Math.round(wrap(middle.y, board.height) * scale - pixels.height / 2),
    };
  }

  /** The board's repeats are dimmed as much as they are on the screen. */
  override get boardShare(): number {
    return this.#screen.boardShare;
  }
}

function inPixels({ x, y, width, height }: Rect, { viewport }: Camera): Rect {
  const toPixels = (length: number): number => Math.round(length * viewport.pixelRatio);
  return { x: toPixels(x), y: toPixels(y), width: Math.max(toPixels(width), 1), height: Math.max(toPixels(height), 1) };
}
