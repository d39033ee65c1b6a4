import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import { tooltipOf } from '../../commands/command.ts';
import { closeButton, element } from '../../dom.ts';
import { addLargeCard } from '../../large-card.ts';
import './identify.css';

/** Identify's switch and the frame of its card. All else is loaded when it is first turned on. */
export function install(app: App): void {
  const { escapeStack, notices, panel } = app;
  const label = 'Identify';
  const isOn = new Observable(false);
  const close = closeButton('Stop identifying', () => (isOn.value = false));
  const title = element('div', { class: 'card-title' }, element('h2', {}, 'What is this?'), close);
  const card = element('section', { class: 'card identify', 'aria-label': 'Identification' }, title);
  const toggle = addLargeCard(app, { card, isOn, order: 4, icon: 'identify', label, keys: ['Q'] });
  const hint = tooltipOf(toggle, 'Name the object under the pointer, or the selected cells');
  panel.section('Understand').checkbox({ label: 'Name objects', hint, value: isOn });

  let isLoaded = false;
  const load = async (): Promise<void> => {
    const { Identifier } = await import('./identifier.ts');
    if (!isLoaded) card.append(new Identifier(app, isOn).element);
    isLoaded = true;
  };
  isOn.whileSet(() => [escapeStack.push(() => (isOn.value = false))]);
  isOn.onChange(() => void notices.attempt(load));
}
