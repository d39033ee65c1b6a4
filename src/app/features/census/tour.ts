import { objectNear } from '../../../analysis/census/identify.ts';
import type { CensusEntry, Specimen } from '../../../analysis/census/objects.ts';
import { cycleOf, displacementOf, shapeOf } from '../../../analysis/census/shape.ts';
import type { Engine } from '../../../core/engine.ts';
import type { Point } from '../../../core/geometry.ts';
import { Observable } from '../../../core/observable.ts';
import { fillsEmptySpace, type Rule } from '../../../core/rule.ts';
import type { TaskOptions } from '../../../core/task.ts';
import type { App } from '../../app.ts';
import { Lookout } from '../../lookout.ts';
import { follow, type Subject } from '../../objects/actions.ts';
import { ringSighting } from '../../objects/ring.ts';
import { findAgain, type Sighting, sightingOf } from '../../objects/sighting.ts';
import { type Survey, standingOf } from './survey.ts';

/** The kind that is chosen in the table, and the specimen of it that was flown to. */
export interface Visit extends Subject {
  readonly survey: Survey;
  readonly kind: CensusEntry;
  /** Which of the kind's places it is. */
  readonly place: number;
}

/** On a board that has changed since the census, a specimen that has gone is passed over, but only so many at a time. */
const MOST_TRIES = 8;

/** Flies from specimen to specimen. The ring is only ever round one that has been seen on the present board. */
export class Tour {
  readonly visit = new Observable<Visit | null>(null);
  readonly #app: App;
  #lookout: Lookout<Specimen | null> | null = null;
  /** The latest visit that was asked for, while it waits for the board. An earlier one that still waits does nothing. */
  #request: Visit | null = null;

  constructor(app: App) {
    this.#app = app;
    ringSighting(
      app,
      this.visit.map((visit) => visit?.sighting ?? null),
    );
  }

  async goTo(survey: Survey, kind: CensusEntry, place = 0): Promise<void> {
    const { simulation } = this.#app;
    const request = { survey, kind, place, rule: survey.board.rule, sighting: null };
    this.#request = request;
    const visit = await simulation
      .hold('Finding the object', (engine, task) => this.#firstStillThere(engine, request, task))
      .catch((error: unknown) => {
        if (request === this.#request) this.#request = null;
        throw error;
      });
    if (request !== this.#request) return;
    this.#request = null;
    this.#lookout?.stop();
    this.visit.value = visit;
    if (!visit.sighting) return;
    this.#keepInSight(visit, visit.sighting);
    await this.#flyTo(visit.sighting);
  }

  async next(): Promise<void> {
    const visit = this.#request ?? this.visit.value;
    if (visit) await this.goTo(visit.survey, visit.kind, visit.place + 1);
  }

  end(): void {
    this.#request = null;
    this.#lookout?.stop();
    this.visit.value = null;
  }

  async #firstStillThere(engine: Engine, from: Visit, task: TaskOptions): Promise<Visit> {
    const { state } = this.#app.simulation;
    const { survey, kind } = from;
    const tries = standingOf(survey, state) === 'replaced' ? 0 : Math.min(kind.at.length, MOST_TRIES);
    let visit = from;
    for (let tried = 0; tried < tries && !visit.sighting; tried++) {
      const place = (from.place + tried) % kind.at.length;
      const specimen = await findCounted(engine, survey, kind, kind.at[place] as Point, task);
      visit = { ...from, place, sighting: specimen && sightingOf(specimen, state) };
    }
    return visit;
  }

  /** A specimen that has gone is still looked for, since Undo or Back may bring it back. */
  #keepInSight(visit: Visit, first: Sighting): void {
    const { simulation } = this.#app;
    let last = first;
    this.#lookout = new Lookout(this.#app, {
      ask: (engine, task) => findAgain(engine, last, task),
      onAnswer: (specimen) => {
        const sighting = specimen && sightingOf(specimen, simulation.state);
        last = sighting ?? last;
        this.visit.value = { ...visit, sighting };
      },
    });
  }

  async #flyTo(sighting: Sighting): Promise<void> {
    const { panel, simulation, viewer } = this.#app;
    panel.showsFolders.value = false;
    // On the 3D torus a specimen is too small to make out.
    viewer.showsTorus.value = false;
    viewer.flyTo(sighting.box);
    if (sighting.kind.speed && simulation.state.isRunning) await follow(this.#app, sighting);
  }
}

/** The specimen that the census found at a cell. */
async function findCounted(
  engine: Engine,
  { board: { generation, rule } }: Survey,
  kind: CensusEntry,
  at: Point,
  task: TaskOptions,
): Promise<Specimen | null> {
  if (engine.generation === generation && !fillsEmptySpace(engine.rule)) {
    const specimen = await objectNear(engine, at, 0, task);
    return specimen?.kind.apgcode === kind.apgcode ? specimen : null;
  }
  for (const displacement of waysToTravel(kind, rule)) {
    const specimen = await findAgain(engine, { kind, at, displacement, generation }, task);
    if (specimen) return specimen;
  }
  return null;
}

/** A census does not say which way a spaceship was going, so each of its turns and mirror images is tried. */
function waysToTravel({ cells }: CensusEntry, rule: Rule): Point[] {
  const { x, y } = displacementOf(cycleOf(shapeOf(cells), rule).shift);
  const signs = (length: number): number[] => (length === 0 ? [0] : [length, -length]);
  const mirrored = signs(x).flatMap((across) => signs(y).map((down) => ({ x: across, y: down })));
  return Math.abs(x) === Math.abs(y) ? mirrored : [...mirrored, ...mirrored.map((way) => ({ x: way.y, y: way.x }))];
}
