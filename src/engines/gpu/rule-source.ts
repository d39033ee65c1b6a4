import anyRuleSource from '../../../shaders/sim/any-rule.glsl';
import conwaySource from '../../../shaders/sim/conway.glsl';
import lifeLikeSource from '../../../shaders/sim/life-like.glsl';
import type { Logic } from '../../core/circuit.ts';
import { CONWAY, isSameRule, type Rule } from '../../core/rule.ts';
import { ruleCircuit } from '../../core/rules/circuit.ts';

/** A rule as the `nextCells` function of shaders/lib/line-up.glsl. */
interface RuleSource {
  readonly glsl: string;
  /** How many logic operations it takes for 32 cells. */
  readonly gates: number;
}

const CONWAY_GATES = 19;
const COUNTING_GATES = 19;
const OPERATORS = { and: '&', or: '|', xor: '^' };

export function ruleSource(rule: Rule): RuleSource {
  if (isSameRule(rule, CONWAY)) return { glsl: conwaySource, gates: CONWAY_GATES };
  const { takesCount, inputs, steps, result, gates } = ruleCircuit(rule);
  const lines = [
    takesCount ? lifeLikeSource : anyRuleSource,
    `uint decide(${inputs.map((input) => `uint ${input}`).join(', ')}) {`,
    ...steps.map(([name, value]) => `uint ${name} = ${toGlsl(value)};`),
    `return ${toGlsl(result)};`,
    '}',
  ];
  return { glsl: lines.join('\n'), gates: gates + (takesCount ? COUNTING_GATES : 0) };
}

function toGlsl(logic: Logic): string {
  if (typeof logic === 'string') return logic;
  if (typeof logic === 'boolean') return logic ? '0xffffffffu' : '0u';
  return logic[0] === 'not'
    ? `~${toGlsl(logic[1])}`
    : `(${toGlsl(logic[1])} ${OPERATORS[logic[0]]} ${toGlsl(logic[2])})`;
}
