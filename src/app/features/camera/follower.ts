import { objectNear } from '../../../analysis/census/identify.ts';
import type { Specimen } from '../../../analysis/census/objects.ts';
import { findNearestShip } from '../../../analysis/spaceships/nearest.ts';
import { Track } from '../../../analysis/spaceships/track.ts';
import type { Engine } from '../../../core/engine.ts';
import { grow, type Point, type Rect, wholeRect, wrap } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { formatCell, formatCount } from '../../../core/text.ts';
import { TimeShare } from '../../../core/time-share.ts';
import type { StillBoard } from '../../../simulation/observer.ts';
import type { Era } from '../../../simulation/state.ts';
import { fittingAim } from '../../../view/aim.ts';
import { middleOf } from '../../../view/camera.ts';
import { Chase } from '../../../view/chase.ts';
import { paintFrame } from '../../../view/marks.ts';
import type { App } from '../../app.ts';

const TOPIC = 'follow';
/** CSS pixels a cell, at which a ship's shape can be made out. */
const CLOSE_ZOOM = 6;
/** Cells between a ship and its frame. */
const FRAME_GAP = 2;
/** The share of a run's time that goes on looking whether the ship is still there. A paced run has time to spare. */
const CHECK_SHARE = { atFullSpeed: 1 / 20, paced: 1 / 3 };

interface Moment {
  readonly generation: number;
  readonly era: Era;
}

/**
 * Keeps a spaceship in the middle of the view. Its place is worked out from the generation, so no run is too fast and
 * no move through history too long. The board is read only to see that the ship is still there.
 */
export class Follower {
  /** The track that is being followed. */
  readonly track = new Observable<Track | null>(null);
  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
    this.track.whileSet((track) => [...this.#chase(track), ...this.#keepWatch(track)]);
  }

  /** The ship nearest to the cell pointed at, or else to the middle of the view. */
  async followNearest(): Promise<void> {
    const { notices, simulation, viewer } = this.#app;
    const { aim } = viewer;
    const isFlat = !viewer.showsTorus.value;
    const point = (isFlat && viewer.pointing.cell.value) || { x: aim.x, y: aim.y };
    const region = isFlat ? cellsInClearing(this.#app) : wholeRect(simulation.state);
    await simulation.hold('Looking for a spaceship', async (engine, task) => {
      const { ship, isCutShort } = await findNearestShip(engine, region, point, task);
      if (ship) this.#start(ship, engine);
      else if (isCutShort)
        notices.show('No spaceship is near, and the view is too busy to search it all.', { topic: TOPIC });
      else notices.show('No spaceship is in view.', { topic: TOPIC });
    });
  }

  /** The ship that has a live cell at or next to a point. */
  async followAt(point: Point): Promise<void> {
    const { notices, simulation } = this.#app;
    await simulation.hold(null, async (engine, task) => {
      const ship = await objectNear(engine, point, 1, task);
      if (ship?.kind.speed) this.#start(ship, engine);
      else notices.show(`No spaceship is at ${formatCell(point)}.`, { topic: TOPIC });
    });
  }

  stop(): void {
    this.track.value = null;
  }

  #start(ship: Specimen, engine: Engine): void {
    this.#app.panel.showsFolders.value = false;
    this.#follow(new Track(ship, engine));
  }

  #follow(track: Track): void {
    this.#app.notices.dismiss(TOPIC);
    this.track.value = track;
  }

  /** Moves the view with the ship, until something else moves it. Returns the functions that end that. */
  #chase(track: Track): (() => void)[] {
    const { escapeStack, simulation, viewer } = this.#app;
    const { autopilot, camera, overlay } = viewer;
    const frameNow = (): Rect => grow(track.hullAt(simulation.state.engine.generation), FRAME_GAP);
    // The mark is painted later than the board, and must show the same generation.
    let frame = frameNow();
    const locate = (): Point => {
      frame = frameNow();
      return middleOf(frame);
    };
    const closestZoom = fittingAim(frame, camera.value, viewer.clearing()).zoom;
    const placeAt = (generation: number): Point => middleOf(track.hullAt(generation));
    const chase = new Chase(locate, placeAt, Math.min(Math.max(viewer.chosenZoom, CLOSE_ZOOM), closestZoom));
    autopilot.fly(chase);
    return [
      autopilot.course.onChange(() => this.stop()),
      () => autopilot.course.value === chase && autopilot.release(),
      overlay.add((context, shown, theme) => paintFrame(context, shown, frame, theme)),
      escapeStack.push(() => this.stop()),
    ];
  }

  /** Stops following when the ship has gone, or its board. Returns the functions that end the watch. */
  #keepWatch(track: Track): (() => void)[] {
    const { simulation } = this.#app;
    const { origin, era, engine: first } = simulation.state;
    const time = new TimeShare({ firstCostMs: 0 });
    let lastSeen: Moment = { generation: first.generation, era };
    const check = async ({ engine, era: eraNow }: StillBoard): Promise<void> => {
      const now = { generation: engine.generation, era: eraNow };
      if (await time.time(() => track.isOn(engine))) lastSeen = now;
      else if (this.track.value === track) this.#lose(track, lastSeen, now);
    };
    const isCheckDue = (): boolean =>
      time.isDue(Number.isFinite(simulation.state.speed) ? CHECK_SHARE.paced : CHECK_SHARE.atFullSpeed);
    return [
      simulation.subscribe((state) => state.origin === origin || this.stop()),
      simulation.observe({
        atRest: check,
        afterBatch: (batch) => (isCheckDue() ? check(batch) : undefined),
      }),
    ];
  }

  #lose(track: Track, lastSeen: Moment, now: Moment): void {
    const { notices, simulation, viewer } = this.#app;
    const { origin, width, height } = simulation.state;
    const place = middleOf(track.hullAt(lastSeen.generation));
    const zoom = viewer.chosenZoom;
    this.stop();
    // In a fast run the view has gone on a long way without the ship.
    viewer.flyToAim({ ...place, zoom });

    const goBack = async (): Promise<void> => {
      await simulation.goTo(lastSeen.generation);
      await simulation.hold(null, async (engine) => {
        if (await track.isOn(engine)) this.#follow(track);
        else notices.show(`The ${nameOf(track)} is no longer on the timeline.`, { topic: TOPIC });
      });
    };
    const actions = now.generation === lastSeen.generation ? [] : [{ label: 'Go back to it', run: goBack }];
    const cell = formatCell({ x: wrap(Math.floor(place.x), width), y: wrap(Math.floor(place.y), height) });
    const sighting = `It was last seen at ${cell}, in generation ${formatCount(lastSeen.generation)}.`;
    const dismiss = notices.show(`The ${nameOf(track)} ${fateOf(lastSeen, now)}. ${sighting}`, {
      topic: TOPIC,
      actions,
    });
    const stopWatching = simulation.subscribe((state) => {
      if (state.origin === origin && state.width === width && state.height === height) return;
      dismiss();
      stopWatching();
    });
  }
}

export function nameOf({ ship }: Track): string {
  return ship.kind.name ?? 'spaceship';
}

function fateOf(lastSeen: Moment, now: Moment): string {
  if (now.generation < lastSeen.generation) return `is not there yet in generation ${formatCount(now.generation)}`;
  return now.era === lastSeen.era ? 'has crashed' : 'is gone';
}

function cellsInClearing({ viewer }: App): Rect {
  const { aim } = viewer;
  const { cellSize } = viewer.camera.value;
  const clearing = viewer.clearing();
  const [width, height] = [clearing.width / cellSize, clearing.height / cellSize];
  return { x: aim.x - width / 2, y: aim.y - height / 2, width, height };
}
