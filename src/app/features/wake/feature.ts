import { describeWake, type WakeDetector } from '../../../analysis/wake/detector.ts';
import { withMargin } from '../../../core/geometry.ts';
import { fillsEmptySpace } from '../../../core/rule.ts';
import { formatCount, formatSize } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import { goBackAndGrow } from './grow.ts';
import { WakeWatch } from './watch.ts';

const TOPIC = 'wake';
const UNCHECKED_TOPIC = 'wake-unchecked';
/** How much of its new room is shown round a pattern, as a share of its size. */
const VIEW_MARGIN_SHARE = 0.25;

/** Warns when a pattern from the plane has come round the torus, and offers it a larger one. */
export function install(app: App): void {
  const { notices, simulation, tasks, viewer } = app;
  const watch = new WakeWatch(simulation, tasks);

  const grow = async (witness: WakeDetector): Promise<void> => {
    // Pressing the button took the warning away, and it still holds if the board does not grow.
    const area = await goBackAndGrow(app, witness).finally(() => warn(watch.witness.value));
    const { state } = simulation;
    viewer.fit(withMargin(area, Math.max(area.width, area.height) * VIEW_MARGIN_SHARE, state));
    const news = `The board is now ${formatSize(state)}, and back at generation ${formatCount(state.generation)}.`;
    notices.show(news, { topic: TOPIC });
  };
  const warn = (witness: WakeDetector | null): void => {
    notices.dismiss(TOPIC);
    if (!witness) return;
    // Where empty space comes alive, the dead cells that a larger board adds would be no part of the pattern's plane.
    const canGrow = !fillsEmptySpace(simulation.state.rule) && witness.lastExact >= simulation.state.history.earliest;
    const actions = canGrow ? [{ label: 'Go back and grow the board', run: () => grow(witness) }] : [];
    notices.show(describeWake(witness.torus, witness.lastExact), { kind: 'warning', topic: TOPIC, actions });
  };
  watch.witness.onChange(warn);
  watch.uncheckedAfter.onChange((generation) => {
    notices.dismiss(UNCHECKED_TOPIC);
    if (generation === null) return;
    const text = `The board has gone too far to check whether the pattern came round the torus. Up to generation ${formatCount(generation)} it had not.`;
    notices.show(text, { topic: UNCHECKED_TOPIC });
  });
}
