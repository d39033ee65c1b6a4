import type { App } from '../../app.ts';
import { element } from '../../dom.ts';
import type { Section } from '../../panel/section.ts';
import { formatLink, type Link } from '../../start-up/link.ts';
import { encodeCells } from '../../start-up/link-cells.ts';

/** Mail and chat programs cut longer addresses. */
const LONGEST_CELLS = 4000;

const EDITS_DO_NOT_FIT = 'The board’s edits do not fit in a link: use Save to share it exactly.';

export function addSharing(app: App, row: Section): void {
  const { notices, dialogs } = app;
  const share = async (): Promise<void> => {
    const { link, isExact } = await describeBoard(app);
    const address = Object.assign(new URL(location.href), { hash: formatLink(link) }).href;
    const contents = link.density ? 'the soup without them' : 'only the size, rule and view';
    const caveat = isExact ? [] : [`${EDITS_DO_NOT_FIT} The link gives ${contents}.`];
    try {
      await navigator.clipboard.writeText(address);
      notices.show(['Link copied.', ...caveat].join(' '), { kind: isExact ? 'info' : 'warning', topic: 'share' });
    } catch {
      // There is no clipboard on a page served without HTTPS, and a browser may refuse it.
      const field = element('input', {
        class: 'input',
        'aria-label': 'Link',
        readonly: '',
        autofocus: '',
        value: address,
      });
      dialogs.open({ title: 'Copy this link', content: [...caveat, field] });
      field.select();
    }
  };
  row.button({ label: 'Share', hint: 'Copy a link to this board and view', run: share });
}

function describeBoard({ simulation, viewer }: App): Promise<{ link: Link; isExact: boolean }> {
  const paused = simulation.state.isRunning ? undefined : true;
  return simulation.hold('Making the link', async (engine, task) => {
    const { width, height, rule } = engine;
    const { recipe } = simulation.state;
    const frame = { size: { width, height }, rule, view: viewer.camera.value.pose, paused };
    const generation = engine.generation || undefined;
    if (recipe?.density) return { link: { ...frame, ...recipe, generation }, isExact: true };
    const cells = await encodeCells(engine, LONGEST_CELLS, task);
    if (cells !== null) return { link: { ...frame, generation, cells }, isExact: true };
    const origin = simulation.record()?.start.soup;
    return { link: origin?.density ? { ...frame, ...origin, generation } : { ...frame, density: 0 }, isExact: false };
  });
}
