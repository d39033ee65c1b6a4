import './bare-board.css';
import type { App } from '../../app.ts';
import { keyOf } from '../../commands/command.ts';
import { find } from '../../dom.ts';

/** How long the way back stays in sight after the pointer has come to rest. */
const LINGER_MS = 3000;

/** Hides every control, as for a projector. Keys go on working, and messages still show. */
export function install({ commands, escapeStack, layout, notices, panel }: App): void {
  const { hidesControls } = layout;
  const toggle = commands.add({
    label: 'Hide',
    hint: 'Hide or show all controls',
    keys: ['Z'],
    group: 'General',
    run: () => (hidesControls.value = !hidesControls.value),
  });
  const hide = panel.section('footer').button(toggle).input;
  hide.ariaLabel = 'Hide controls';

  const show = commands.button({
    label: 'Show controls',
    icon: 'controls',
    keys: toggle.keys,
    run: (): void => {
      hidesControls.value = false;
      hide.focus();
    },
  });
  show.classList.add('show-controls');
  find('#layout').append(show);

  const wayBack = matchMedia('(pointer: coarse)').matches
    ? 'The button at the top right brings the controls back.'
    : `${keyOf(toggle)}, Esc or the button at the top right brings the controls back.`;
  hidesControls.watch((isHidden) => (show.hidden = !isHidden));
  hidesControls.whileSet(() => [
    escapeStack.push(() => (hidesControls.value = false)),
    notices.show(wayBack),
    fadeWhilePointerRests(show),
  ]);
}

/** Returns the function that stops it. */
function fadeWhilePointerRests(button: HTMLElement): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wake = (): void => {
    button.classList.remove('resting');
    clearTimeout(timer);
    timer = setTimeout(() => button.classList.add('resting'), LINGER_MS);
  };
  wake();
  addEventListener('pointermove', wake);
  return () => {
    clearTimeout(timer);
    removeEventListener('pointermove', wake);
  };
}
