/** The fields of a link that say how its board is shown: the speed, the colours and the view. */
import type { Rect, Size } from '../core/geometry.ts';
import { THEMES } from '../core/themes.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { aimOf } from '../view/aim.ts';
import { FIT_SHARE } from '../view/camera.ts';
import type { Viewer } from '../view/viewer.ts';
import type { Link } from './link.ts';

/** What a link is made from, and opened in. */
export interface LinkTarget {
  readonly simulation: Simulation;
  readonly viewer: Viewer;
}

/** CSS pixels a cell, at which a glider can be told from a block. */
const FIRST_ZOOM = 5;

/** Defaults are written too, since the recipient's own settings stand in for what is left out. */
export function lookOf({ simulation, viewer }: LinkTarget): Link {
  const { speed, generationsPerFrame, isRunning } = simulation.state;
  const { theme, coloring, hasTrails, showsGrid, showsSeam, colors } = viewer.display.value;
  const { front, tilt } = viewer.torusPose.value;
  return {
    speed: { speed, generationsPerFrame },
    theme,
    coloring,
    trails: hasTrails,
    grid: showsGrid,
    seam: showsSeam,
    ...colors,
    area: areaInView(viewer),
    torus: viewer.showsTorus.value ? { front, tilt } : undefined,
    paused: isRunning ? undefined : true,
  };
}

/** What the link leaves out stays as it is, except that a theme brings its own colours. */
export function applySettings({ simulation, viewer }: LinkTarget, link: Link): void {
  if (link.speed?.generationsPerFrame) simulation.setGenerationsPerFrame(link.speed.generationsPerFrame);
  else if (link.speed) simulation.setSpeed(link.speed.speed);

  const display = viewer.display.value;
  const { theme = display.theme, coloring = display.coloring, trails: hasTrails = display.hasTrails } = link;
  const { grid: showsGrid = display.showsGrid, seam: showsSeam = display.showsSeam } = link;
  const kept = link.theme ? null : display.colors;
  const usual = kept ?? THEMES[theme];
  const { alive = usual.alive, dead = usual.dead } = link;
  const colors = link.alive || link.dead ? { alive, dead } : kept;
  viewer.setDisplay({ theme, coloring, hasTrails, showsGrid, showsSeam, colors });
}

/** Without a view in the link, a board `isSized` to suit its contents is shown whole. */
export function applyView(viewer: Viewer, { area, view, torus }: Link, isSized: boolean): void {
  const { board } = viewer.camera.value;
  if (area) viewer.fit(area);
  else if (view) viewer.camera.value = viewer.camera.value.withPose(view);
  else if (isSized) viewer.fit();
  else viewer.centreOn({ x: board.width / 2, y: board.height / 2 }, FIRST_ZOOM);

  if (torus || area) viewer.showsTorus.value = torus !== undefined;
  if (torus === true) viewer.faceFlatView();
  else if (torus) viewer.torusPose.value = { ...viewer.torusPose.value, ...torus };
}

/** The cells that, fitted to the same clearing, give the same view. */
function areaInView(viewer: Viewer): Rect {
  const [camera, clearing] = [viewer.camera.value, viewer.clearing()];
  const { board, cellSize } = camera;
  const cellsAlong = (side: keyof Size): number => (FIT_SHARE * clearing[side]) / cellSize;
  // Repeats that only fill a wide window need not be in sight in a narrow one.
  const laps = Math.max(1, Math.min(cellsAlong('width') / board.width, cellsAlong('height') / board.height));
  // A fit rounds the zoom down to whole pixels, so an area that is a hair too large would lose one.
  const lengthOf = (side: keyof Size): number =>
    Math.max(Math.ceil(100 * Math.min(cellsAlong(side), laps * board[side]) - 1.001), 1) / 100;
  const [width, height] = [lengthOf('width'), lengthOf('height')];
  const { x, y } = aimOf(camera, clearing);
  return { x: x - width / 2, y: y - height / 2, width, height };
}
