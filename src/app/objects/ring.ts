import type { Rect } from '../../core/geometry.ts';
import type { Observable } from '../../core/observable.ts';
import { cssColor, type Theme } from '../../core/themes.ts';
import { type Camera, middleOf } from '../../view/camera.ts';
import type { App } from '../app.ts';
import type { Sighting } from './sighting.ts';

/** Draws on objects that are on the board now. Each box is round all phases of one, where it has got to. */
export type SightingPainter = (
  context: CanvasRenderingContext2D,
  camera: Camera,
  theme: Theme,
  boxes: readonly Rect[],
) => void;

/** In CSS pixels, so that a ring can be seen from any distance. */
const LEAST_RADIUS = 9;
/** In cells. */
const RING_GAP = 0.5;

/**
 * Marks objects on the board. Between two looks at a run, a spaceship's mark travels with it. After an edit nothing is
 * marked until it has been seen again. Returns the functions that end it.
 */
export function markSightings(
  { simulation, viewer }: App,
  sightings: Observable<readonly Sighting[]>,
  paint: SightingPainter,
): (() => void)[] {
  // The overlay is painted later, when the engine may be part of the way through another batch.
  let { generation } = simulation.state.engine;
  const redraw = (): void => {
    generation = simulation.state.engine.generation;
    viewer.overlay.redraw();
  };
  return [
    viewer.overlay.add((context, camera, theme) => {
      const present = sightings.value.filter(({ revision }) => revision === simulation.state.revision);
      paint(
        context,
        camera,
        theme,
        present.map(({ track }) => track.hullAt(generation)),
      );
    }),
    sightings.onChange(redraw),
    viewer.camera.onChange(redraw),
    simulation.subscribe(redraw),
    simulation.observe({ afterBatch: redraw }),
  ];
}

/** Rings the object for as long as there is one. */
export function ringSighting(app: App, sighting: Observable<Sighting | null>): void {
  const ringed = sighting.map<readonly Sighting[]>((seen) => (seen ? [seen] : []));
  sighting.map((seen) => seen !== null).whileSet(() => markSightings(app, ringed, paintRings));
}

const paintRings: SightingPainter = (context, camera, theme, boxes) => {
  context.beginPath();
  for (const copy of boxes.flatMap((box) => camera.screenRects(box))) {
    const { x, y } = middleOf(copy);
    const radius = Math.max(Math.hypot(copy.width, copy.height) / 2 + RING_GAP * camera.cellSize, LEAST_RADIUS);
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  // A dark edge round a light line, or the reverse, shows on any board.
  Object.assign(context, { strokeStyle: cssColor(theme.dead, 0.7), lineWidth: 6 }).stroke();
  Object.assign(context, { strokeStyle: cssColor(theme.accent), lineWidth: 3 }).stroke();
};
