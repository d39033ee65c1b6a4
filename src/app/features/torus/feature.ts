import './torus.css';
import { Observable } from '../../../core/observable.ts';
import { FIRST_TILT, rollTorus, type TorusPose, turnTorus } from '../../../view/torus-pose.ts';
import type { App } from '../../app.ts';
import { button, element } from '../../dom.ts';

const RADIANS_PER_KEY = Math.PI / 24;
/** For a drag across the torus's frame. */
const RADIANS_PER_SWEEP = 3;
const RADIANS_PER_WHEEL_PIXEL = 0.003;
const PIXELS_PER_WHEEL_LINE = 32;
/** A little past the corner, so that both seams are in sight at first. */
const FIRST_FRONT = { x: 0.06, y: 0.1 };

type Move = (pose: TorusPose) => TorusPose;

const TURNS: Readonly<Record<string, Move>> = {
  ArrowLeft: (pose) => turnTorus(pose, -RADIANS_PER_KEY, 0),
  ArrowRight: (pose) => turnTorus(pose, RADIANS_PER_KEY, 0),
  ArrowUp: (pose) => turnTorus(pose, 0, -RADIANS_PER_KEY),
  ArrowDown: (pose) => turnTorus(pose, 0, RADIANS_PER_KEY),
  'Shift+ArrowUp': (pose) => rollTorus(pose, -RADIANS_PER_KEY),
  'Shift+ArrowDown': (pose) => rollTorus(pose, RADIANS_PER_KEY),
};

/** Shows the board wrapped round a torus, in the flat view's place. */
export function install(app: App): void {
  const { stage, layout } = app;
  const isShown = new Observable(false);
  const pose = new Observable<TorusPose>({ front: FIRST_FRONT, tilt: FIRST_TILT, frame: layout.clearing });
  const move = (change: Move): void => {
    pose.value = change(pose.value);
  };
  const toggle = (): void => {
    isShown.value = !isShown.value;
  };

  app.panel
    .section('View')
    .checkbox({ label: '3D torus', hint: 'The board with its edges joined (3)', value: isShown });
  app.keys.bind({ keys: ['3'], help: '3D torus on or off', group: 'View', onPress: toggle });
  for (const [key, change] of Object.entries(TURNS)) {
    const help = key.startsWith('Shift') ? "Roll the 3D torus's tube" : 'Turn the 3D torus';
    const when = (): boolean => isShown.value;
    app.keys.bind({ keys: [key], help, group: 'View', repeats: true, when, onPress: () => move(change) });
  }

  const surface = createSurface(move);
  const caption = element(
    'div',
    { class: 'torus-caption card' },
    element('span', {}, 'The two lines are where the edges meet. Drag to turn.'),
    button('Flat view', toggle),
  );
  layout.cover(surface);
  layout.dock('top', caption);

  const draw = (): void => stage.view.value.setTorus(isShown.value ? pose.value : null);
  const reframe = (): void => {
    if (isShown.value) move((held) => ({ ...held, frame: layout.clearing }));
  };
  pose.onChange(draw);
  stage.view.onChange(draw);
  // The camera changes with the window's size.
  stage.camera.onChange(reframe);
  layout.onClearingChange(reframe);

  let leaveEscape: (() => void) | undefined;
  isShown.watch((shown) => {
    surface.hidden = caption.hidden = !shown;
    document.documentElement.classList.toggle('shows-torus', shown);
    leaveEscape?.();
    leaveEscape = shown ? app.escapeStack.push(toggle) : undefined;
    reframe();
    draw();
  });
}

function createSurface(move: (change: Move) => void): HTMLElement {
  const label = 'The board on a torus. The arrow keys turn it.';
  const surface = element('div', { class: 'torus-surface', role: 'img', 'aria-label': label });
  let last: PointerEvent | undefined;

  surface.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary) return;
    surface.setPointerCapture(event.pointerId);
    last = event;
  });
  surface.addEventListener('pointermove', (event) => {
    if (!last || !event.isPrimary || !surface.hasPointerCapture(event.pointerId)) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    last = event;
    move((pose) => {
      const radians = RADIANS_PER_SWEEP / Math.max(Math.min(pose.frame.width, pose.frame.height), 1);
      return turnTorus(pose, dx * radians, dy * radians);
    });
  });
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
    move((pose) => rollTorus(pose, -pixels * RADIANS_PER_WHEEL_PIXEL));
  };
  surface.addEventListener('wheel', onWheel, { passive: false });
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
  return surface;
}
