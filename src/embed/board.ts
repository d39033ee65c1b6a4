import { checkWholeNumber } from '../core/checks.ts';
import { ContextLostError } from '../core/errors.ts';
import { TaskQueue } from '../core/task.ts';
import { hashLifeOnDemand } from '../engines/hashlife/on-demand.ts';
import { applyLink } from '../link/apply.ts';
import type { LinkCost } from '../link/cost.ts';
import type { Link } from '../link/link.ts';
import { applySettings, applyView } from '../link/look.ts';
import { showSimulation } from '../link/show-simulation.ts';
import type { BoardRecord } from '../simulation/history/history.ts';
import { Simulation } from '../simulation/simulation.ts';
import type { CameraPose } from '../view/camera.ts';
import { DEFAULT_DISPLAY } from '../view/display.ts';
import { reducedMotionQuery } from '../view/motion.ts';
import type { TorusPose } from '../view/torus-pose.ts';
import { Viewer } from '../view/viewer.ts';
import { openDevice } from './device.ts';
import type { Device, DeviceRequest } from './device-request.ts';
import { DEFAULT_SIZE, type Plan } from './plan.ts';
import { watchSight } from './sight.ts';

/** What holds where no attribute says otherwise. At this speed the eye can follow a pattern. */
const DEFAULTS: Link = {
  speed: { speed: 15, generationsPerFrame: null },
  theme: DEFAULT_DISPLAY.theme,
  coloring: DEFAULT_DISPLAY.coloring,
  trails: DEFAULT_DISPLAY.hasTrails,
  grid: DEFAULT_DISPLAY.showsGrid,
  seam: DEFAULT_DISPLAY.showsSeam,
};
/** History serves only to put a board away and bring it back. */
const HISTORY_BUDGET = 32 * 2 ** 20;
const JUMP_MEMORY = 128 * 2 ** 20;
/** A longer step may go by jumps. */
const LONGEST_PLAIN_STEP = 1000;

/** A board that has been put away, as plain data. */
export interface KeptBoard {
  readonly record: BoardRecord;
  readonly cost: LinkCost;
  readonly generation: number;
  /** Null if the whole board was in view. */
  readonly pose: CameraPose | null;
  readonly torusPose: TorusPose;
}

/** One simulation with its viewer. It lasts until the signal of its device is aborted. */
export class Board {
  readonly simulation: Simulation;
  readonly viewer: Viewer;
  readonly canShowTorus: boolean;
  readonly #calls = new TaskQueue();

  /** It starts empty: `begin` or `resume` fills it. */
  static async create(request: DeviceRequest): Promise<Board> {
    const device = await openDevice(request);
    const jumps = { createEngine: hashLifeOnDemand(JUMP_MEMORY) };
    const simulation = await Simulation.create(device.createEngine, { width: 1, height: 1 }, jumps);
    if (request.signal.aborted) simulation.dispose();
    request.signal.throwIfAborted();
    const board = new Board(simulation, device, request);
    await simulation.setHistoryBudget(HISTORY_BUDGET);
    return board;
  }

  private constructor(simulation: Simulation, { kind, renderer }: Device, { canvas, onError, signal }: DeviceRequest) {
    this.simulation = simulation;
    this.viewer = new Viewer({ canvas, renderer, navigation: { sharesInput: true }, signal });
    this.canShowTorus = kind === 'gpu';
    signal.addEventListener('abort', () => simulation.dispose());
    simulation.onError(onError);
    simulation.subscribe(({ isLost }) => isLost && onError(new ContextLostError()));
    showSimulation(this, onError);

    const isInSight = watchSight(canvas, signal);
    isInSight.map((isSeen) => !isSeen).whileSet(() => [simulation.suspend()]);
    this.viewer.showsTorus.onChange(() => isInSight.value || this.viewer.rollUp.finish());
    reducedMotionQuery().addEventListener('change', ({ matches }) => matches && simulation.pause(), { signal });
  }

  /** Leaves it paused. */
  async begin({ board, area }: Plan, link: Link): Promise<void> {
    const { size = DEFAULT_SIZE, view } = link;
    const fields = { ...this.#feasible(link), size, area: link.area ?? (view ? undefined : area) };
    await applyLink(this, fields, { defaultSize: size, board, leavesPaused: true });
    this.viewer.rollUp.finish();
  }

  /** Leaves it paused. */
  async resume({ record, pose, torusPose }: KeptBoard, link: Link): Promise<void> {
    const { simulation, viewer } = this;
    await simulation.restore(record, 'Opening');
    if (pose) viewer.camera.value = viewer.camera.value.withPose(pose);
    viewer.showsTorus.value = this.#feasible(link).torus !== undefined;
    viewer.torusPose.value = torusPose;
    viewer.rollUp.finish();
    applySettings(this, this.#feasible(link));
  }

  /** Null if it is too large for history. */
  keep(cost: LinkCost): KeptBoard | null {
    const { simulation, viewer } = this;
    const record = simulation.record();
    const { generation } = simulation.state;
    const camera = viewer.camera.value;
    const isWhole = viewer.autopilot.course.value !== null && camera.boardShare <= 1;
    const pose = isWhole ? null : camera.pose;
    return record && { record, cost, generation, pose, torusPose: viewer.torusPose.value };
  }

  /** Takes up the link's speed and colours, and its view too if that is among the `changed` fields. */
  adjust(link: Link, changed: readonly string[]): void {
    const fields = this.#feasible(link);
    applySettings(this, fields);
    if (!['view', 'area', 'torus'].some((name) => changed.includes(name))) return;
    applyView(this.viewer, fields, true);
    this.viewer.showsTorus.value = fields.torus !== undefined;
  }

  population(): Promise<number> {
    return this.#calls.run(() => this.simulation.hold(null, (engine, task) => engine.population(task)));
  }

  step(generations: number): Promise<void> {
    const { simulation } = this;
    return this.#calls.run(async () => {
      checkWholeNumber('The number of generations', generations);
      if (generations <= LONGEST_PLAIN_STEP) return simulation.step(generations);
      await this.#stop();
      return simulation.goTo(simulation.state.generation + generations);
    });
  }

  play(): Promise<void> {
    return this.#calls.run(() => this.simulation.run());
  }

  pause(): Promise<void> {
    return this.#calls.run(() => this.#stop());
  }

  #stop(): Promise<void> {
    this.simulation.pause();
    return this.simulation.idle();
  }

  #feasible(link: Link): Link {
    return { ...DEFAULTS, ...link, torus: this.canShowTorus ? link.torus : undefined };
  }
}
