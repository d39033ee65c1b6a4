/**
 * The CPU engine's inner loops, in WebAssembly text. They are compiled for each rule, so that a rule costs only its gates.
 *
 * Cells are bits, and one 128-bit operation serves 128 of them. `step` goes down a column of such vectors. It keeps the
 * two rows above in registers, with their sums, so each row is loaded and added up once for the three results that use
 * it. Whatever a rule does not read, the compiler drops.
 */
import compile from 'watr/compile';
import { CONWAY, copyRule, isSameRule, type Rule } from '../../core/rule.ts';
import { addThree, ruleSteps, type Steps, toInstructions } from './rule-code.ts';

/** Addresses and `stride`, the length of a row, are in bytes; `width` is in cells. There must be at least one row. */
export interface Kernel {
  /** Copies each row's first cell to just past its end, and its last cell to just before its start. */
  wrap(address: number, rows: number, stride: number, width: number): void;
  /** Writes the next generation of some rows. They must be wrapped, and so must the row above and the row below. */
  step(address: number, rows: number, stride: number, target: number): void;
  /** Kills the cells past the board's width, where `wrap` and `step` leave litter. */
  trim(address: number, rows: number, stride: number, width: number): void;
  /** Counts the live cells of trimmed rows, and those of them that are dead at `before`. */
  tally(address: number, rows: number, stride: number, before: number): [population: number, births: number];
}

/** The three rows move up by one, before a new row comes in below. */
const MOVE_UP: Steps = Object.entries({
  nw: 'w',
  n: 'cell',
  ne: 'e',
  w: 'sw',
  cell: 's',
  e: 'se',
  aboveLow: 'middleLow',
  aboveHigh: 'middleHigh',
  middleLow: 'belowLow',
  middleHigh: 'belowHigh',
  besideLow: 'belowOuterLow',
  besideHigh: 'belowOuterHigh',
});

const ADD_UP = addThree('sw', 'se', 's', 'below');

/** In a loop of one row, moving the rows up costs instructions. Between the rows of a longer one it costs none. */
const ROWS_PER_LOOP = 4;

/** A shift moves each half of a vector alone, so the cell that comes into a half is from a load 8 bytes aside. */
const TAKE_ROW = `
  ${toInstructions(MOVE_UP)}
  (local.set $s (v128.load offset=8 (local.get $from)))
  (local.set $sw (v128.or
    (i64x2.add (local.get $s) (local.get $s))
    (i64x2.shr_u (v128.load (local.get $from)) (i32.const 63))))
  (local.set $se (v128.or
    (i64x2.shr_u (local.get $s) (i32.const 1))
    (i64x2.shl (v128.load offset=16 (local.get $from)) (i32.const 63))))
  ${toInstructions(ADD_UP)}
  (local.set $from (i32.add (local.get $from) (local.get $stride)))`;

function stepFunction(rule: Steps): string {
  const vectors = ['sw', 's', 'se', ...[...MOVE_UP, ...ADD_UP, ...rule].map(([name]) => name)];
  const advanceRow = `
    ${TAKE_ROW}
    ${toInstructions(rule)}
    (v128.store (local.get $to) (local.get $next))
    (br_if $done (i32.eq (local.tee $to (i32.add (local.get $to) (local.get $stride))) (local.get $end)))`;
  return `
(func (export "step") (param $address i32) (param $rows i32) (param $stride i32) (param $target i32)
  (local $column i32) (local $from i32) (local $to i32) (local $end i32)
  ${vectors.map((name) => `(local $${name} v128)`).join(' ')}
  (loop $columns
    (local.set $from (i32.sub (i32.add (local.get $address) (local.get $column)) (i32.add (local.get $stride) (i32.const 8))))
    (local.set $to (i32.add (local.get $target) (local.get $column)))
    (local.set $end (i32.add (local.get $to) (i32.mul (local.get $rows) (local.get $stride))))
    ${TAKE_ROW}
    ${TAKE_ROW}
    (block $done (loop $rows ${advanceRow.repeat(ROWS_PER_LOOP)} (br $rows)))
    (local.set $column (i32.add (local.get $column) (i32.const 16)))
    (br_if $columns (i32.lt_u (local.get $column) (i32.sub (local.get $stride) (i32.const 16))))))`;
}

/**
 * A function that runs `body` for each row. The board ends in the 64-bit word that is `$tail` bytes into the row, and
 * `$kept` has the bits of that word which are on the board.
 */
function rowFunction(name: string, body: string): string {
  return `
(func (export "${name}") (param $address i32) (param $rows i32) (param $stride i32) (param $width i32)
  (local $tail i32) (local $kept i64) (local $at i32)
  (local.set $tail (i32.shl (i32.shr_u (local.get $width) (i32.const 6)) (i32.const 3)))
  (local.set $kept (i64.sub (i64.shl (i64.const 1) (i64.extend_i32_u (local.get $width))) (i64.const 1)))
  (loop $rows
    (local.set $at (i32.add (local.get $address) (local.get $tail)))
    ${body}
    (local.set $address (i32.add (local.get $address) (local.get $stride)))
    (br_if $rows (local.tee $rows (i32.sub (local.get $rows) (i32.const 1))))))`;
}

/** A shift takes its count modulo 64, so the board's width will do for a place within a word. */
const WRAP = `
  (i64.store (i32.sub (local.get $address) (i32.const 8))
    (i64.shl
      (i64.load (i32.sub (local.get $at) (i32.shl (i64.eqz (local.get $kept)) (i32.const 3))))
      (i64.extend_i32_u (i32.sub (i32.const 0) (local.get $width)))))
  (i64.store (local.get $at) (i64.or
    (i64.and (i64.load (local.get $at)) (local.get $kept))
    (i64.shl (i64.load (local.get $address)) (i64.extend_i32_u (local.get $width)))))`;

/** After the word in which the board ends, a row has at most one more, and then its spare vector. */
const TRIM = `
  (i64.store (local.get $at) (i64.and (i64.load (local.get $at)) (local.get $kept)))
  (i64.store offset=8 (local.get $at) (i64.const 0))
  (v128.store (i32.add (local.get $address) (i32.sub (local.get $stride) (i32.const 16))) (v128.const i64x2 0 0))`;

const TALLY = `
(func (export "tally") (param $address i32) (param $rows i32) (param $stride i32) (param $before i32) (result i32 i32)
  (local $end i32) (local $cells i64) (local $population i64) (local $births i64)
  (local.set $end (i32.add (local.get $address) (i32.mul (local.get $rows) (local.get $stride))))
  (loop $words
    (local.set $cells (i64.load (local.get $address)))
    (local.set $population (i64.add (local.get $population) (i64.popcnt (local.get $cells))))
    (local.set $births (i64.add (local.get $births)
      (i64.popcnt (i64.and (local.get $cells) (i64.xor (i64.load (local.get $before)) (i64.const -1))))))
    (local.set $before (i32.add (local.get $before) (i32.const 8)))
    (br_if $words (i32.ne (local.tee $address (i32.add (local.get $address) (i32.const 8))) (local.get $end))))
  (i32.wrap_i64 (local.get $population))
  (i32.wrap_i64 (local.get $births)))`;

/** Many boards in a row tend to have one rule, and finding its circuit takes longer than making a small board. */
let latest: { readonly rule: Rule; readonly bytes: Uint8Array<ArrayBuffer> } | undefined;

/** A module that exports a `Kernel`, and imports its memory as `workbench.memory`. */
export function compileKernel(rule: Rule): Uint8Array<ArrayBuffer> {
  if (latest && isSameRule(latest.rule, rule)) return latest.bytes;
  const functions = [rowFunction('wrap', WRAP), stepFunction(ruleSteps(rule)), rowFunction('trim', TRIM), TALLY];
  const bytes = compile(`(module (import "workbench" "memory" (memory 0)) ${functions.join('\n')})`);
  latest = { rule: copyRule(rule), bytes };
  return bytes;
}

let isSupported: boolean | undefined;

/** False where WebAssembly or its SIMD is missing, or a page's policy forbids it. */
export function runsKernels(): boolean {
  try {
    isSupported ??= Boolean(new WebAssembly.Module(compileKernel(CONWAY)));
  } catch {
    isSupported = false;
  }
  return isSupported;
}
