import { InputError, UnsupportedRuleError } from '../errors.ts';
import type { Size } from '../geometry.ts';
import { CONWAY, type Rule } from '../rule.ts';
import { quote } from '../text.ts';
import { parseBirthSurvival } from './birth-survival.ts';
import { parseMap } from './map.ts';
import { findNamedRule } from './presets.ts';
import { parseSurface } from './surface.ts';

export interface RuleAndTorus {
  readonly rule: Rule;
  readonly torus: Size | null;
}

const LONGEST_RULE = 1000;
const EXAMPLES = ' Write a rule like B3/S23, B2-a/S12 or B2/S34H, or a name such as HighLife.';

const OTHER_FAMILIES: readonly (readonly [spelling: RegExp, family: string])[] = [
  [
    /^[bs]?(\d[\w-]*)?\/[bs]?(\d[\w-]*)?\/[cg]?\d+[hv]?$|^g\d+\/?b\d*|^(brian['’]?sbrain|starwars)$/i,
    'a Generations rule, with more than two states',
  ],
  [/^r\d+,|^\d+(,\d+){4}$|^r\d+b\d+t/i, 'a Larger than Life rule, with a wider neighbourhood'],
  [/^(wireworld|langton['’]?s-?(loops|ant))$/i, 'a named rule table, with more than two states'],
  [/^w\d+$/i, 'a one-dimensional Wolfram rule'],
  [/^b\d*\/?s\d*l[ev]?$/i, 'a rule on a triangular grid'],
];
const NAME = /^(?![bs]\d)[a-z][\w'’&.+-]*$/i;
/** Golly adds states that mark cells to any rule whose name is followed by one of these words. */
const MARKING_SUFFIX = /(history|super|investigator)$/i;

/** Reads any two-state rule on the 3×3 neighbourhood: Life-like, Hensel, H, V, MAP or a preset's name. */
export function parseRule(text: string): Rule {
  const { rule, torus } = parseRuleAndTorus(text);
  if (torus) throw new InputError(`${quote(text)} names a board too. Give the rule alone, and the size separately.`);
  return rule;
}

/** Like `parseRule`, but the rule may end in a torus, as in `B3/S23:T30,20`. */
export function parseRuleAndTorus(text: string): RuleAndTorus {
  return parseWithAdvice(text, EXAMPLES);
}

/** A file may add markings to its rule. Its refusal gives no examples, which would run the file as something else. */
export function parseRuleOfFile(text: string): RuleAndTorus {
  return parseWithAdvice(withoutHistory(text) ?? text, '');
}

function parseWithAdvice(text: string, advice: string): RuleAndTorus {
  if (text.length > LONGEST_RULE) throw new InputError(`${quote(text)} is too long to be a rule.`);
  // Word processors turn the hyphen of B2-a into a dash.
  const plain = text.replace(/\s/g, '').replace(/[‐-―−]/g, '-');
  const [ruleText = '', ...suffix] = plain.split(':');
  const rule = parseRuleAlone(ruleText, advice);
  return { rule, torus: suffix.join('') ? parseSurface(suffix.join(':'), rule) : null };
}

/** `B36/S23History` is B36/S23 with extra states that only mark cells. Gives the text without that word, if it has it. */
export function withoutHistory(text: string): string | undefined {
  const match = /^([^:]+)history\s*(:.*)?$/i.exec(text.trim());
  return match ? `${match[1]}${match[2] ?? ''}` : undefined;
}

/** What kind of rule this is, if it is one that exists but does not run here. */
export function otherFamilyOf(text: string): string | undefined {
  const plain = text.replace(/\s/g, '');
  return OTHER_FAMILIES.find(([spelling]) => spelling.test(plain))?.[1];
}

function parseRuleAlone(text: string, advice: string): Rule {
  if (text === '') throw new InputError(`The rule is empty.${advice}`);
  if (/^lifehistory$/i.test(text)) return CONWAY;
  const marked = MARKING_SUFFIX.test(text) && parseSpeltOrNamed(text.replace(MARKING_SUFFIX, ''));
  if (marked) {
    const message = `${quote(text)} is ${marked.name} with extra states that mark cells. Use ${marked.name} itself.`;
    throw new UnsupportedRuleError(message, marked.name);
  }
  const rule = parseMap(text) ?? parseSpeltOrNamed(text);
  if (rule) return rule;

  const family = otherFamilyOf(text);
  if (family)
    throw new UnsupportedRuleError(`${quote(text)} is ${family}. Torus Life runs two-state rules on 3×3 cells.`);
  if (!NAME.test(text)) throw new InputError(`${quote(text)} is not a rule.${advice}`);
  throw new UnsupportedRuleError(
    `No rule here is called ${quote(text)}, and Golly's named rule tables do not run.${advice}`,
  );
}

function parseSpeltOrNamed(text: string): Rule | null {
  return parseBirthSurvival(findNamedRule(text) ?? text);
}
