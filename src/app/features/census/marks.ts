import { findObjects } from '../../../analysis/census/identify.ts';
import type { CensusEntry, Specimen } from '../../../analysis/census/objects.ts';
import type { Engine } from '../../../core/engine.ts';
import { gridUnder, type Point, type Rect, withMargin } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { fillsEmptySpace } from '../../../core/rule.ts';
import type { TaskOptions } from '../../../core/task.ts';
import { cssColor } from '../../../core/themes.ts';
import type { SimulationState } from '../../../simulation/state.ts';
import type { Camera } from '../../../view/camera.ts';
import type { App } from '../../app.ts';
import { paintDots } from '../../dots.ts';
import { Lookout } from '../../lookout.ts';
import { markSightings, type SightingPainter } from '../../objects/ring.ts';
import { type Sighting, sightingOf } from '../../objects/sighting.ts';
import { type Survey, standingOf } from './survey.ts';

/** From this many CSS pixels a cell, the cells in view are few enough to search whenever they change. */
const LEAST_SEARCHED_CELL_SIZE = 2;
/** In CSS pixels. */
const OUTLINE_GAP = 3;

/**
 * Marks the specimens of a kind. From afar, and on the minimap, those are dots at the census's places. From close by
 * they are all that are in view now, whatever the census said. Returns the functions that end it.
 */
export function markKind(app: App, survey: Survey, kind: CensusEntry): (() => void)[] {
  const { markedCells, simulation, viewer } = app;
  const inView = new Observable<readonly Sighting[]>([]);
  const lookout = new Lookout(app, {
    ask: (engine, task) => findInView(engine, viewer.camera.value, kind, task),
    onAnswer: (found) => (inView.value = found.map((specimen) => sightingOf(specimen, simulation.state))),
  });
  const paint: SightingPainter = (context, camera, theme, boxes) => {
    if (isClose(camera)) paintOutlines(context, camera, theme, boxes);
    else paintDots(context, camera, markedCells.value, theme);
  };
  const showPlaces = (): void => {
    markedCells.value = placesToTrust(survey, kind, simulation.state);
  };
  showPlaces();
  return [
    ...markSightings(app, inView, paint),
    simulation.subscribe(showPlaces),
    viewer.camera.onChange(() => lookout.refresh()),
    () => lookout.stop(),
    () => (markedCells.value = NOWHERE),
  ];
}

const NOWHERE: readonly Point[] = [];

/** A spaceship has left its place a few generations on, and an edit may have removed any object. */
function placesToTrust(survey: Survey, kind: CensusEntry, state: SimulationState): readonly Point[] {
  const standing = standingOf(survey, state);
  return standing === 'current' || (standing === 'other-generation' && kind.speed === null) ? kind.at : NOWHERE;
}

function isClose({ cellSize }: Camera): boolean {
  return cellSize >= LEAST_SEARCHED_CELL_SIZE;
}

async function findInView(engine: Engine, camera: Camera, kind: CensusEntry, task: TaskOptions): Promise<Specimen[]> {
  if (!isClose(camera) || fillsEmptySpace(engine.rule)) return [];
  const cells: Rect = gridUnder(camera.visibleArea, { width: 1, height: 1 });
  const region = withMargin(cells, Math.max(kind.cells.width, kind.cells.height), engine);
  return (await findObjects(engine, region, task)).filter((found) => found.kind.apgcode === kind.apgcode);
}

const paintOutlines: SightingPainter = (context, camera, theme, boxes) => {
  context.beginPath();
  for (const { x, y, width, height } of boxes.flatMap((box) => camera.screenRects(box))) {
    context.roundRect(x - OUTLINE_GAP, y - OUTLINE_GAP, width + 2 * OUTLINE_GAP, height + 2 * OUTLINE_GAP, OUTLINE_GAP);
  }
  Object.assign(context, { fillStyle: cssColor(theme.born, 0.18) }).fill();
  Object.assign(context, { strokeStyle: cssColor(theme.born), lineWidth: 1.5 }).stroke();
};
