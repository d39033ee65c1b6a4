import { encodeCells } from '../../../link/cells.ts';
import { isSlowToRun } from '../../../link/cost.ts';
import { formatLink, type Link } from '../../../link/link.ts';
import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import type { Section } from '../../panel/section.ts';
import { copyText } from '../../services/system-clipboard.ts';

/** Mail and chat programs cut longer addresses. */
const LONGEST_CELLS = 4000;

const EDITS_DO_NOT_FIT = 'The board’s edits do not fit in a link: use Save to share it exactly.';

export function addSharing(app: App, row: Section): void {
  row.button({ label: 'Share', hint: 'Copy a link to this board and view', run: () => share(app) });
}

async function share(app: App): Promise<void> {
  const describing = describeBoard(app);
  const isCopied = await copyText(describing.then(({ link }) => addressOf(link)));
  const { link, isExact } = await describing;
  const contents = link.density ? 'the soup without them' : 'only the size, rule and view';
  const caveat = isExact ? [] : [`${EDITS_DO_NOT_FIT} The link gives ${contents}.`];
  if (isCopied) {
    app.notices.show(['Link copied.', ...caveat].join(' '), { kind: isExact ? 'info' : 'warning', topic: 'share' });
    return;
  }
  const value = addressOf(link);
  const field = element('input', { class: 'input', 'aria-label': 'Link', readonly: '', autofocus: '', value });
  app.dialogs.open({ title: 'Copy this link', content: [...caveat, field] });
  field.select();
}

function addressOf(link: Link): string {
  return Object.assign(new URL(location.href), { hash: formatLink(link) }).href;
}

function describeBoard({ simulation, viewer }: App): Promise<{ link: Link; isExact: boolean }> {
  const paused = simulation.state.isRunning ? undefined : true;
  return simulation.hold('Making the link', async (engine, task) => {
    const { width, height, rule } = engine;
    const { recipe } = simulation.state;
    const frame = { size: { width, height }, rule, view: viewer.camera.value.pose, paused };
    const generation = engine.generation || undefined;
    const soup = recipe?.density ? { link: { ...frame, ...recipe, generation }, isExact: true } : null;
    // Cells open at once, whatever their generation.
    if (soup && !isSlowToRun(engine, engine.generation)) return soup;
    const cells = await encodeCells(engine, LONGEST_CELLS, task);
    if (cells !== null) return { link: { ...frame, generation, cells }, isExact: true };
    if (soup) return soup;
    const origin = simulation.record()?.start.soup;
    return { link: origin?.density ? { ...frame, ...origin, generation } : { ...frame, density: 0 }, isExact: false };
  });
}
