import './cpu-badge.css';
import type { App } from '../../app.ts';
import type { Cpu } from '../../device.ts';
import { element } from '../../dom.ts';

export const WHAT_IS_OFF = 'Only the 3D view and Compare are off.';

const WAYS_TO_A_GPU = [
  'Reload the page. Your board is autosaved, unless a notice has said that it is not.',
  'Turn on hardware or graphics acceleration in the browser’s settings, and restart the browser.',
  'Update the browser and the graphics driver, or try a current Chrome, Edge, Firefox or Safari.',
];

/** Says in the status line that the page runs on the CPU. Pressing it tells why. */
export function addCpuBadge(app: App): void {
  const { commands, device, layout, lifecycle, notices } = app;
  const show = (cpu: Cpu): void => {
    const why = { label: 'CPU', hint: 'Why the page runs on the CPU', run: () => explain(app, cpu) };
    const status = layout.addStatus('Runs on', 'lasting');
    status.classList.add('cpu-badge');
    status.append(Object.assign(commands.button(why, 'quiet'), { ariaLabel: 'Runs on the CPU: see why' }));
  };
  // Once the page is ready, so that it stands after the figures.
  lifecycle.isReady.onChange(() => {
    const first = device.value;
    if (first.kind === 'cpu') notices.show(`${first.reason} Torus Life runs on the CPU. ${WHAT_IS_OFF}`);
    device.watch((current) => current.kind === 'cpu' && show(current));
  });
}

function explain({ dialogs }: App, { reason }: Cpu): void {
  dialogs.open({
    title: 'Running on the CPU',
    content: [
      reason,
      `The CPU gives the same cells, but is slower than a graphics card on large boards. ${WHAT_IS_OFF}`,
      'To get the GPU:',
      element('ul', {}, ...WAYS_TO_A_GPU.map((way) => element('li', {}, way))),
    ],
  });
}
