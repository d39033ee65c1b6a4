/**
 * Where HashLife's recursion ends: four leaves, 32×32 cells, are advanced by up to eight generations, and their middle
 * is a leaf again. The square is eight vectors of four rows, which stay in registers throughout. Vector i has rows i,
 * i + 8, i + 16 and i + 24, so the rows above and below a vector are simply the vectors before and after it.
 */
import compile from 'watr/compile';
import type { Rule } from '../../core/rule.ts';
import { addThree, ruleSteps, type Steps, toInstructions } from '../cpu/rule-code.ts';
import { WORDS } from './nodes.ts';

export interface LeafKernel {
  /** Takes word i of the north-west, north-east, south-west and south-east leaf from 4i on. The result starts at 0. */
  readonly words: Int32Array;
  run(generations: number): void;
}

const ROWS = Array.from({ length: WORDS }, (_, row) => row);

/** Sets the halves of the western and eastern words side by side. */
const WEAVE = '0 1 4 5 2 3 6 7 8 9 12 13 10 11 14 15';
/** Columns 8 to 23 of the two middle rows. */
const MIDDLE = '5 6 9 10 0 0 0 0 0 0 0 0 0 0 0 0';
/** The rows of a vector move by one lane. The one that comes round is litter, which never reaches the middle. */
const ROWS_DOWN = '12 13 14 15 0 1 2 3 4 5 6 7 8 9 10 11';
const ROWS_UP = '4 5 6 7 8 9 10 11 12 13 14 15 0 1 2 3';

export function compileLeafKernel(rule: Rule): LeafKernel {
  const steps = ruleSteps(rule);
  const sums = [-1, ...ROWS, WORDS].map((row) => addThree(`west${row}`, `east${row}`, `row${row}`, `sum${row}`));
  const advances = ROWS.map((row): Steps => [...neighboursOf(row), ...steps, [`next${row}`, 'next']]);
  const spread = (row: number): string => `
    (local.set $west${row} (i32x4.shl (local.get $row${row}) (i32.const 1)))
    (local.set $east${row} (i32x4.shr_u (local.get $row${row}) (i32.const 1)))
    ${toInstructions(sums[row + 1] as Steps)}`;
  const body = `
    ${forEachRow((row) => `(local.set $row${row} (v128.load (i32.const ${16 * row})))`)}
    ${forEachRow((row) => `(local.set $row${row} ${shuffle(WEAVE, row)})`)}
    (loop $generations
      (local.set $row-1 ${shuffle(ROWS_DOWN, WORDS - 1)})
      (local.set $row${WORDS} ${shuffle(ROWS_UP, 0)})
      ${spread(-1)}
      ${spread(0)}
      ${forEachRow((row) => spread(row + 1) + toInstructions(advances[row] as Steps))}
      ${toInstructions(ROWS.map((row) => [`row${row}`, `next${row}`]))}
      (br_if $generations (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
    ${forEachRow((row) => `(i32.store (i32.const ${4 * row}) (i32x4.extract_lane 0 ${shuffle(MIDDLE, row)}))`)}`;
  const vectors = new Set(Array.from(body.matchAll(/local\.set (\S+)/g), ([, name]) => `(local ${name} v128)`));
  const bytes = compile(
    `(module (memory (export "memory") 1) (func (export "run") (param $left i32) ${[...vectors].join(' ')} ${body}))`,
  );
  const { memory, run } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  return { words: new Int32Array((memory as WebAssembly.Memory).buffer), run: run as LeafKernel['run'] };
}

/** Gives a row's surroundings the names under which the rule's steps read them. */
function neighboursOf(row: number): Steps {
  const [above, below] = [row - 1, row + 1];
  return Object.entries({
    nw: `west${above}`,
    n: `row${above}`,
    ne: `east${above}`,
    w: `west${row}`,
    cell: `row${row}`,
    e: `east${row}`,
    sw: `west${below}`,
    s: `row${below}`,
    se: `east${below}`,
    aboveLow: `sum${above}Low`,
    aboveHigh: `sum${above}High`,
    besideLow: `sum${row}OuterLow`,
    besideHigh: `sum${row}OuterHigh`,
    belowLow: `sum${below}Low`,
    belowHigh: `sum${below}High`,
  });
}

function forEachRow(code: (row: number) => string): string {
  return ROWS.map(code).join('\n');
}

function shuffle(bytes: string, row: number): string {
  return `(i8x16.shuffle ${bytes} (local.get $row${row}) (local.get $row${row}))`;
}
