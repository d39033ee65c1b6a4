import { Observable } from '../../../core/observable.ts';
import type { App } from '../../app.ts';
import { type Content, element, find } from '../../dom.ts';
import { type Tool, worksAt } from '../../input/tool.ts';

/** One line that fits the pointer at hand, the tool and the zoom. */
export function showHints({ stage, settings, panel, tools }: App): void {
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
    toolHint.value = worksAt(tool, stage.camera.value) ? tool.hint : null;
  };
  stage.camera.onChange(update);
  tools.current.watch(update);
  toolHint.watch((hint) => line.replaceChildren(...(isTouch ? touchHints(hint?.touch) : mouseHints(hint?.mouse))));
}

function touchHints(toolHint?: string): Content[] {
  return [toolHint ? `${toolHint} · two fingers pan and zoom` : 'Tap to zoom in · drag to pan · pinch to zoom'];
}

function mouseHints(toolHint?: string): Content[] {
  const pointer = toolHint ? `${toolHint} · scroll to zoom` : 'Click or scroll to zoom in · drag to pan';
  const key = (name: string): HTMLElement => element('kbd', {}, name);
  return [`${pointer} · `, key('Space'), ' run or pause · ', key('F'), ' whole board · ', key('?'), ' all keys'];
}
