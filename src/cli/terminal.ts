import type { TaskOptions } from '../core/task.ts';
import { atExit } from './cleanup.ts';

/** Control characters, which a terminal would obey, and the marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const ERASE_LINE = '\r\u001b[K';
const REDRAW_MS = 200;
const BAR_WIDTH = 20;

let isProgressShown = false;
const warnings: string[] = [];

/** Replaces unprintable characters with `\uXXXX`. JSON has the same escape, so printed JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Results go to standard output. */
export function print(...lines: readonly string[]): void {
  eraseProgress();
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export function printJson(result: object): void {
  print(JSON.stringify(result));
}

/** Label and value in two columns. Rows without a value are left out. */
export function printTable(rows: Record<string, string | null | undefined>): void {
  printColumns(Object.entries(rows).flatMap(([label, value]) => (value ? [[label, value]] : [])));
}

/** The first `rightAligned` columns line up on the right. The last is not padded, so it may hold very long text. */
export function printColumns(rows: readonly (readonly string[])[], { rightAligned = 0 } = {}): void {
  const widths = (rows[0] ?? [])
    .slice(0, -1)
    .map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0));
  const pad = (text: string, column: number): string =>
    column < rightAligned ? text.padStart(widths[column] ?? 0) : text.padEnd(widths[column] ?? 0);
  for (const row of rows) print(row.map(pad).join('  '));
}

/** Everything but results goes to standard error. */
export function report(kind: 'error' | 'warning' | 'notice', message: string): void {
  eraseProgress();
  if (kind === 'warning') warnings.push(message);
  process.stderr.write(`${kind}: ${printable(message)}\n`);
}

/** A notice, and under it lines that hold nothing but what is to be pasted. */
export function reportCommand(message: string, ...lines: readonly string[]): void {
  report('notice', message);
  for (const line of lines) process.stderr.write(`  ${printable(line)}\n`);
}

/** Prints a result with every warning that was reported before it, so that a script misses none. */
export function printJsonWithWarnings(result: object): void {
  printJson({ ...result, warnings });
}

/** Runs `work` with a progress bar, if standard error is a terminal and the work takes long enough to need one. */
export async function withProgress<Result>(
  label: string,
  work: (task: TaskOptions) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work({});
  let fraction = 0;
  const start = performance.now();
  const timer = setInterval(() => drawProgress(label, fraction, performance.now() - start), REDRAW_MS);
  const finish = atExit(() => {
    clearInterval(timer);
    eraseProgress();
  });
  return work({
    onProgress: (done: number): void => {
      fraction = Math.min(Math.max(done, 0), 1);
    },
  }).finally(finish);
}

function drawProgress(label: string, fraction: number, elapsedMs: number): void {
  const bar = '#'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '.');
  const secondsLeft = Math.ceil((elapsedMs / fraction - elapsedMs) / 1000);
  const outlook = fraction > 0 && elapsedMs > 2000 ? `, ${formatDuration(secondsLeft)} left` : '';
  const line = `${label} [${bar}] ${Math.floor(fraction * 100)}%${outlook}`;
  process.stderr.write(ERASE_LINE + printable(line).slice(0, (process.stderr.columns || 80) - 1));
  isProgressShown = true;
}

function formatDuration(seconds: number): string {
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

function eraseProgress(): void {
  if (isProgressShown) process.stderr.write(ERASE_LINE);
  isProgressShown = false;
}
