import { InputError } from '../../../core/errors.ts';
import { Observable } from '../../../core/observable.ts';
import {
  type AnimationOptions,
  DEFAULT_DELAY,
  LONGEST_DELAY,
  MAX_FRAMES,
  SHORTEST_DELAY,
} from '../../../formats/pictures/plan.ts';
import type { App } from '../../app.ts';
import type { Field } from '../../panel/field.ts';
import type { Section } from '../../panel/section.ts';
import { type CameraMove, chaseOf } from './shot.ts';

export interface Animation extends AnimationOptions {
  readonly move: CameraMove;
  /** How many frames there are if no generations pass. */
  readonly framesAtRest?: number;
}

const GENERATIONS = { label: 'Generations', hint: 'How far the animation runs', least: 0, most: 1_000_000_000 };
const STRIDE = { label: 'Stride', hint: 'Generations from one frame to the next', least: 1, most: GENERATIONS.most };
const FRAMES = { label: 'Frames', hint: 'How many frames one turn takes', least: 2, most: MAX_FRAMES };
const DELAY = { label: 'Delay (ms)', hint: 'How long each frame shows', least: SHORTEST_DELAY, most: LONGEST_DELAY };

const MOVES = [
  { value: 'stays', label: 'Stays still' },
  { value: 'follows', label: 'Follows the spaceship' },
  { value: 'turns', label: 'Turns the torus' },
] as const;

/** Adds the choices that only animations have. Returns what reads them. */
export function addAnimationControls(app: App, section: Section, isOfView: Observable<boolean>): () => Animation {
  const { settings, viewer } = app;
  const move = new Observable<CameraMove>('stays');
  const hint = 'The torus turns once in the animation, which then loops';
  const moveList = section.select({ label: 'Camera', hint, value: move, options: MOVES });
  const moveOnScreen = viewer.autopilot.course.map((): CameraMove => (chaseOf(viewer) ? 'follows' : 'stays'));
  moveOnScreen.watch((onScreen) => (move.value = onScreen));
  viewer.showsTorus.onChange((isShown) => {
    if (!isShown && move.value === 'turns') move.value = moveOnScreen.value;
  });

  const addNumber = (name: string, initial: number, options: typeof DELAY): [Field<number>, Observable<number>] => {
    const value = settings.wholeNumber(`export.${name}`, initial, options.least, options.most);
    return [section.wholeNumber({ ...options, value }), value];
  };
  const [generations, generationCount] = addNumber('generations', 60, GENERATIONS);
  const [stride] = addNumber('stride', 1, STRIDE);
  const [frames] = addNumber('frames', 60, FRAMES);
  const [delay] = addNumber('delay', DEFAULT_DELAY, DELAY);

  const turnsAtRest = (): boolean => isOfView.value && move.value === 'turns' && generationCount.value === 0;
  // One field takes the other's place, so that the buttons do not move from under the pointer.
  const showWhatApplies = (): void => {
    moveList.visible = isOfView.value;
    frames.visible = turnsAtRest();
    stride.visible = !turnsAtRest();
  };
  for (const source of [isOfView, move, generationCount]) source.watch(showWhatApplies);

  return () => {
    if (isOfView.value) checkCanMove(app, move.value);
    const animation = { move: move.value, generations: generations.read(), delay: delay.read() };
    return turnsAtRest() ? { ...animation, framesAtRest: frames.read() } : { ...animation, stride: stride.read() };
  };
}

function checkCanMove({ viewer }: App, move: CameraMove): void {
  if (move === 'turns' && !viewer.showsTorus.value) {
    throw new InputError('Only the 3D torus turns. Open the 3D view, or let the camera stay still.');
  }
  if (move === 'follows' && !chaseOf(viewer)) {
    throw new InputError('No spaceship is being followed. Follow one first, or let the camera stay still.');
  }
}
