/** A rule as WebAssembly text, for the inner loop of kernel.ts, whose locals it reads. */
import type { Circuit, Logic } from '../../core/circuit.ts';
import { CONWAY, isSameRule, type Rule } from '../../core/rule.ts';
import { ruleCircuit } from '../../core/rules/circuit.ts';

export type Steps = Circuit['steps'];

/** Adds three bits in five gates, into `${sum}Low` and `${sum}High`. The sum of the first two, `${sum}Outer…`, comes free. */
export function addThree(a: Logic, b: Logic, c: Logic, sum: string): Steps {
  return [
    [`${sum}OuterLow`, ['xor', a, b]],
    [`${sum}OuterHigh`, ['and', a, b]],
    [`${sum}Low`, ['xor', `${sum}OuterLow`, c]],
    [`${sum}High`, ['or', `${sum}OuterHigh`, ['and', `${sum}OuterLow`, c]]],
  ];
}

/** The lowest digit of the neighbour count. It leaves four bits that are worth two neighbours each. */
const ONES: Steps = [
  ...addThree('aboveLow', 'belowLow', 'besideLow', 'singles'),
  ['ones', 'singlesLow'],
  ['carry', 'singlesHigh'],
];

const COUNT: Steps = [
  ...ONES,
  ...addThree('aboveHigh', 'belowHigh', 'besideHigh', 'pairs'),
  ['twos', ['xor', 'pairsLow', 'carry']],
  ['twosCarry', ['and', 'pairsLow', 'carry']],
  ['fours', ['xor', 'pairsHigh', 'twosCarry']],
  ['eights', ['and', 'pairsHigh', 'twosCarry']],
];

/** As in shaders/sim/conway.glsl, which explains it. */
const CONWAY_STEPS: Steps = [
  ...ONES,
  ['oneWay', ['xor', ['or', 'carry', 'besideHigh'], ['or', 'aboveHigh', 'belowHigh']]],
  ['otherWay', ['xor', ['or', 'carry', 'aboveHigh'], ['or', 'besideHigh', 'belowHigh']]],
  ['next', ['and', ['and', 'oneWay', 'otherWay'], ['or', 'ones', 'cell']]],
];

/** Steps that end with `next`, the next state of 128 cells. */
export function ruleSteps(rule: Rule): Steps {
  if (isSameRule(rule, CONWAY)) return CONWAY_STEPS;
  const { takesCount, steps, result } = ruleCircuit(rule);
  return [...(takesCount ? COUNT : []), ...steps, ['next', result]];
}

export function toInstructions(steps: Steps): string {
  return steps.map(([name, value]) => `(local.set $${name} ${toExpression(value)})`).join('\n');
}

function toExpression(logic: Logic): string {
  if (typeof logic === 'string') return `(local.get $${logic})`;
  if (typeof logic === 'boolean') return logic ? '(v128.const i64x2 -1 -1)' : '(v128.const i64x2 0 0)';
  if (logic[0] === 'not') return `(v128.not ${toExpression(logic[1])})`;
  const [operation, a, b] = logic;
  // The compilers do not fuse these by themselves.
  if (operation === 'and' && isNegated(a)) return `(v128.andnot ${toExpression(b)} ${toExpression(a[1])})`;
  if (operation === 'and' && isNegated(b)) return `(v128.andnot ${toExpression(a)} ${toExpression(b[1])})`;
  return `(v128.${operation} ${toExpression(a)} ${toExpression(b)})`;
}

function isNegated(logic: Logic): logic is readonly ['not', Logic] {
  return typeof logic === 'object' && logic[0] === 'not';
}
