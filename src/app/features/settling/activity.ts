import { changingCell, findActiveAreas, inReadingOrder } from '../../../analysis/activity.ts';
import type { Point } from '../../../core/geometry.ts';
import { formatCell, formatCount } from '../../../core/text.ts';
import { flashFrame } from '../../../view/marks.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';

/** CSS pixels a cell, at which a glider can be told from ash. */
const CLOSE_ZOOM = 5;
const MARK_SIDE = 17;
const TOPIC = 'activity';

/** Each press moves the view to the next place that has more in it than still lifes and blinkers. */
export function addActivityJump(app: App, section: Section): void {
  const { commands, notices, panel, simulation, viewer } = app;
  let visited: Point | null = null;

  const jump = async (): Promise<void> => {
    const found = await simulation.hold('Looking for activity', async (engine, task) => {
      const areas = await findActiveAreas(engine, task);
      const area = areas.find((each) => !visited || inReadingOrder(each, visited) > 0) ?? areas[0];
      if (!area) return null;
      visited = area;
      return { cell: await changingCell(engine, area), number: areas.indexOf(area) + 1, count: areas.length };
    });
    if (!found) {
      notices.show('Nothing is active: all that is left stands still or blinks.', { topic: TOPIC });
      return;
    }
    const { cell, number, count } = found;
    panel.showsFolders.value = false;
    viewer.flyToCell(cell, CLOSE_ZOOM);
    flashFrame(viewer.overlay, cell, MARK_SIDE);
    notices.show(`Active area ${formatCount(number)} of ${formatCount(count)}, at ${formatCell(cell)}.`, {
      topic: TOPIC,
    });
  };
  const hint = 'Go to the next place with more than still lifes and blinkers';
  section.button(commands.add({ label: 'Jump to activity', hint, keys: ['W'], group: 'View', run: jump }));
}
