import './switch.css';
import './torus.css';
import { Observable } from '../../../core/observable.ts';
import { Navigation } from '../../../view/navigation.ts';
import { RADIANS_PER_ARROW } from '../../../view/steering.ts';
import { facingPlace, rollTorus } from '../../../view/torus-pose.ts';
import type { Viewer } from '../../../view/viewer.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';
import { button, element } from '../../dom.ts';

const WHY_OFF = 'The 3D view is off: it is drawn by the GPU, and this page runs on the CPU alone.';

/** Shows the board wrapped round a torus, in the flat view's place. */
export function install({ commands, device, escapeStack, layout, notices, panel, viewer }: App): void {
  const { showsTorus, torusPose } = viewer;
  const toggle = (): void => {
    if (device.value.kind === 'cpu') notices.show(WHY_OFF);
    else showsTorus.value = !showsTorus.value;
  };
  const shortcut = commands.add({ label: '3D torus on or off', keys: ['3'], group: 'View', run: toggle });
  const hint = tooltipOf(shortcut, 'The board with its edges joined');
  const checkbox = panel.section('View').checkbox({ label: '3D torus', hint, value: showsTorus });
  const whyOff = panel.section('View').readout({ value: new Observable(WHY_OFF) });
  const inSight = commands.button({
    label: '3D view',
    hint: '3D view: the board with its edges joined',
    icon: 'threeD',
    keys: shortcut.keys,
    isOn: showsTorus,
    isIdle: device.map(({ kind }) => kind === 'cpu'),
    run: toggle,
  });
  layout.dock('tools', element('div', { class: 'card toolbar torus-switch' }, inSight), 2);
  device.watch(({ kind }) => {
    checkbox.enabled = kind === 'gpu';
    whyOff.visible = kind === 'cpu';
  });
  commands.add({
    label: "Roll the 3D torus's tube",
    keys: ['Shift+ArrowUp', 'Shift+ArrowDown'],
    group: 'View',
    repeats: true,
    isAvailable: showsTorus,
    run: (key): void => {
      viewer.rollUp.finish();
      torusPose.value = rollTorus(torusPose.value, key === 'ArrowUp' ? -RADIANS_PER_ARROW : RADIANS_PER_ARROW);
    },
  });

  // The cover keeps the pointer from the drawing tools, and tells a screen reader what is shown.
  const label = 'The board on a torus. The arrow keys turn it.';
  const cover = element('div', { class: 'torus-cover', role: 'img', 'aria-label': label });
  new Navigation(cover, () => viewer.steering);
  layout.cover(cover);
  cover.append(destinationRing(viewer));
  const caption = element(
    'div',
    { class: 'torus-caption card' },
    element('span', {}, 'The edges meet at the two lines. Drag to turn. Editing is off.'),
    button('Flat view', toggle),
  );
  layout.dock('top', caption);

  showsTorus.whileSet(() => [escapeStack.push(toggle)]);
  showsTorus.watch((isShown) => {
    cover.hidden = caption.hidden = !isShown;
    document.documentElement.classList.toggle('shows-torus', isShown);
  });
}

/** Rings what the torus has been turned to, since on a large board that may be smaller than a pixel. */
function destinationRing({ autopilot, rollUp, torusPose }: Viewer): HTMLElement {
  const ring = element('div', { class: 'torus-ring' });
  const place = (): void => {
    const { x, y } = facingPlace(torusPose.value);
    ring.hidden = !autopilot.course.value?.turnsTorus || autopilot.isFlying.value || rollUp.isUnderWay.value;
    ring.style.translate = `${x}px ${y}px`;
  };
  for (const source of [autopilot.course, autopilot.isFlying, rollUp.isUnderWay, torusPose]) source.watch(place);
  return ring;
}
