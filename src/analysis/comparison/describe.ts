import { formatCount, formatSize } from '../../core/text.ts';
import type { CellAtGeneration, Comparison, EngineResult } from './comparison.ts';

/** What the checked engine is called, although the report's fields call any `gpu`. */
type CheckedName = 'GPU' | 'HashLife';

const IN_A_SENTENCE: Record<CheckedName, string> = { GPU: 'the GPU', HashLife: 'HashLife' };

/** The outcome in sentences, for a terminal. */
export function describeComparison(comparison: Comparison, checked: CheckedName = 'GPU'): string[] {
  const { gpu, cpu, renderer } = comparison;
  const speedOf = (result: EngineResult): string => (isIdle(comparison) ? '' : `, ${describeSpeed(result)}`);
  const line = (result: EngineResult): string =>
    `population ${formatCount(result.population)}, hash ${result.hash}${speedOf(result)}`;
  return [
    describeAgreement(comparison, checked),
    describeRun(comparison),
    describeCoverage(comparison),
    `${checked}: ${line(gpu)}`,
    `CPU: ${line(cpu)}`,
    ...(renderer === null ? [] : [`Renderer: ${renderer}`]),
  ];
}

export function describeAgreement(comparison: Comparison, checked: CheckedName = 'GPU'): string {
  const { match, firstDifference, referenceSidesWith, differingCells, generation } = comparison;
  if (match && isIdle(comparison)) return 'Both engines hold the same starting board. Neither was asked to advance it.';
  if (match) return 'The engines agree on every checked cell.';
  if (!firstDifference)
    return `The engines differ: their cells agree, but ${IN_A_SENTENCE[checked]}'s population or hash is wrong.`;
  const first = describeCell(firstDifference);
  if (referenceSidesWith === 'neither') return `Both engines differ from the reference, first at ${first}.`;
  const cells = differingCells === 1 ? '1 cell differs' : `${formatCount(differingCells)} cells differ`;
  const outcome = differingCells === 0 ? 'The difference is gone by' : `${cells} at`;
  return (
    `The engines differ, first at ${first}. ${outcome} generation ${formatCount(generation)}. ` +
    `The reference sides with ${referenceSidesWith === 'gpu' ? IN_A_SENTENCE[checked] : 'the CPU'}.`
  );
}

export function describeRun(comparison: Comparison): string {
  const { rule, startGeneration, generation, injectedFault } = comparison;
  const run = `${formatSize(comparison)}, ${rule}, from generation ${formatCount(startGeneration)} to ${formatCount(generation)}`;
  return injectedFault ? `${run}, with a fault injected at ${describeCell(injectedFault)}.` : `${run}.`;
}

export function describeCoverage({ checked: { referenceShare, windows }, firstDifference }: Comparison): string {
  const everyCell = 'Every cell was checked against the CPU engine';
  const reference = `the reference${firstDifference ? ', as far as the first difference' : ''}`;
  if (referenceShare === 1) return `${everyCell}, and against ${reference}.`;
  // Rounding up to 100% would claim that the reference checked every cell.
  const percent = Math.min(Number((100 * referenceShare).toPrecision(2)), 99).toLocaleString('en-US', {
    maximumSignificantDigits: 2,
  });
  const count = windows.length === 1 ? '1 window' : `${formatCount(windows.length)} windows`;
  return `${everyCell}, and ${percent}% against ${reference}: ${count}, on the corner, the tile seams and some of the life.`;
}

export function describeSpeed({ cellUpdatesPerSecond }: Pick<EngineResult, 'cellUpdatesPerSecond'>): string {
  return describeRate(cellUpdatesPerSecond, 'cell updates');
}

export function describeRate(perSecond: number, things: string): string {
  const rate = perSecond.toLocaleString('en-US', {
    notation: 'compact',
    compactDisplay: 'long',
    maximumSignificantDigits: 3,
  });
  return `${rate} ${things} a second`;
}

function isIdle({ generation, startGeneration }: Comparison): boolean {
  return generation === startGeneration;
}

function describeCell({ generation, x, y }: CellAtGeneration): string {
  return `generation ${formatCount(generation)}, cell (${x}, ${y})`;
}
