import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import { keyOf, type Shortcut } from '../../commands/command.ts';
import { type Content, element, find } from '../../dom.ts';
import { type Tool, worksAt } from '../../input/tool.ts';

const SEPARATOR = ' · ';

/** One line that fits the pointer at hand, the tool and the zoom. */
export function showHints({ commands, lifecycle, viewer, settings, panel, tools }: App): void {
  const line = find('#hints');
  const isShown = settings.flag('hints', true);
  isShown.watch((shown) => {
    line.hidden = !shown;
  });
  panel.section('View').checkbox({ label: 'Line of hints', value: isShown });

  const isTouch = matchMedia('(pointer: coarse)').matches;
  /** Null where cells are too small for the tool in hand. */
  const toolHint = new Observable<Tool['hint'] | null>(null);
  const update = (): void => {
    const tool = tools.current.value;
    toolHint.value = worksAt(tool, viewer.camera.value) ? tool.hint : null;
  };
  viewer.camera.onChange(update);
  tools.current.watch(update);
  const write = (): void => {
    const hint = toolHint.value;
    const hints = isTouch ? touchHints(hint?.touch) : mouseHints(commands.shortcuts, hint?.mouse);
    line.replaceChildren(...hints.map((parts, place) => element('span', {}, place > 0 ? SEPARATOR : '', ...parts)));
  };
  toolHint.onChange(write);
  // By then every feature has added its commands.
  lifecycle.isReady.onChange(write);
}

function touchHints(toolHint?: string): Content[][] {
  return split(toolHint ? `${toolHint} · two fingers pan and zoom` : 'Tap to zoom in · drag to pan · pinch to zoom');
}

function mouseHints(shortcuts: readonly Shortcut[], toolHint?: string): Content[][] {
  const pointer = toolHint ? `${toolHint} · scroll to zoom` : 'Click or scroll to zoom in · drag to pan';
  const tips = shortcuts.filter(({ tip }) => tip);
  return [...split(pointer), ...tips.map((shortcut) => [element('kbd', {}, keyOf(shortcut)), ` ${shortcut.tip}`])];
}

function split(hints: string): Content[][] {
  return hints.split(SEPARATOR).map((hint) => [hint]);
}
