import { changingCell, comparePlaces } from '../../../analysis/activity.ts';
import type { Point } from '../../../core/geometry.ts';
import { formatCount } from '../../../core/text.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';
import { flashFrame } from '../../stage/marks.ts';

/** CSS pixels a cell, at which a glider can be told from ash. */
const CLOSE_ZOOM = 5;
const MARK_SIDE = 17;
const TOPIC = 'activity';

/** Each press moves the view to the next place that has more in it than still lifes and blinkers. */
export function addActivityJump(app: App, section: Section): void {
  const { keys, notices, panel, simulation, stage } = app;
  let visited: Point | null = null;

  const jump = async (): Promise<void> => {
    const found = await simulation.hold('Looking for activity', async (engine, task) => {
      const areas = (await engine.activeAreas(task)).sort(comparePlaces);
      const area = areas.find((each) => !visited || comparePlaces(each, visited) > 0) ?? areas[0];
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
    stage.centreOn(cell, Math.max(stage.camera.value.zoom, CLOSE_ZOOM));
    flashFrame(stage, cell, MARK_SIDE);
    notices.show(`Active area ${formatCount(number)} of ${formatCount(count)}, at ${cell.x}, ${cell.y}.`, {
      topic: TOPIC,
    });
  };
  const label = 'Jump to activity';
  section.button({ label, hint: 'Go to the next place with more than still lifes and blinkers (W)', onPress: jump });
  keys.bind({ keys: ['W'], help: 'Jump to what is still active', group: 'View', onPress: jump });
}
