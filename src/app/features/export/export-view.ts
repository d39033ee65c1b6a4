import { Observable } from '../../../core/observable.ts';
import { withAim } from '../../../view/aim.ts';
import type { App } from '../../app.ts';
import type { ShotView } from './shot.ts';

/**
 * Returns a function that gives the view to export. On a phone the export's own controls leave only a strip of the
 * board, so there it is the view as it will be once More is closed.
 */
export function watchExportView({ layout, panel, viewer }: App): () => ShotView {
  const isSqueezed = (): boolean => layout.isPhone.value && panel.showsFolders.value;
  let usual = { clearing: layout.clearing, windowWidth: innerWidth };
  layout.onClearingChange(() => {
    if (!isSqueezed()) usual = { clearing: layout.clearing, windowWidth: innerWidth };
  });

  return () => {
    const { clearing, windowWidth } = usual;
    // What was measured before the phone was turned no longer holds.
    if (!isSqueezed() || windowWidth !== innerWidth) return viewer;
    const { autopilot, showsTorus, torusPose } = viewer;
    const aim = autopilot.course.value?.aim(clearing);
    const camera = new Observable(aim ? withAim(viewer.camera.value, aim, clearing) : viewer.camera.value);
    return { camera, clearing: () => clearing, autopilot, showsTorus, torusPose };
  };
}
