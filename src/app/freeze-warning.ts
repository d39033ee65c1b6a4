import './freeze-warning.css';
import { element } from './dom.ts';

const TEXT = 'Compiling the rule for the GPU. This browser may stand still for a few seconds.';
/** A tab that is hidden meanwhile draws no more frames. */
const LONGEST_WAIT_MS = 1000;

/** Runs `freeze`, which blocks the page, with a warning on screen. A notice would push older ones out. */
export async function warnOfFreeze<Result>(freeze: () => Promise<Result>): Promise<Result> {
  if (document.hidden) return freeze();
  const warning = element('p', { class: 'freeze-warning card', role: 'status' }, TEXT);
  document.body.append(warning);
  try {
    await nextPaint();
    return await freeze();
  } finally {
    warning.remove();
  }
}

/** A frame's callbacks run before it is painted, so it is the second frame that tells that the first has been. */
function nextPaint(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
}
