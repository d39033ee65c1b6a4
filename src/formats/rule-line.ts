/** Rules as people write them in a title or a comment, such as `Rule: B36/S23 (HighLife)`. */
import { otherFamilyOf } from '../core/rules/parse.ts';
import { findNamedRule } from '../core/rules/presets.ts';

const LABEL = /^rule(?:s| ?string| ?set)?(?:\s*[:=]\s*|\s+-\s+|[\s,;]+)/i;
/** After such a label there must be a rule, even one that we cannot make out. "Rules: see the wiki" is prose. */
const FIRM_LABEL = /^rule(?: ?string)?\s*[:=]|^(?:birth|born|surviv)\w*\s*[:=]\s*\d/i;
const SPELT = /^(?:b[\d/]|s\d*\/|\d*\/[\dbs]|\d+\/$)|^MAP[\w+/]{6}/i;
const SPELT_AMONG_WORDS = /\bB=?\d[\da-z-]*?(?:\/|,? )?S=?(?:\d[\da-z-]*|\b)(?:\/[CG]?\d+)?(?::[TPKCS][\d,*+-]*\d)?/i;

export interface RuleInLine {
  /** The rule, or the whole line if the rule in it cannot be made out. */
  readonly text: string;
  /** `stated` under a label, `alone` on its line, `mentioned` among other words, or `unclear`. */
  readonly kind: 'stated' | 'alone' | 'mentioned' | 'unclear';
}

export function findRule(line: string): RuleInLine | null {
  const label = LABEL.exec(line);
  const stated = label && ruleAmong(line.slice(label[0].length).replace(/^["']|["']?[,;.]{0,99}$/g, ''));
  if (stated) return { text: stated, kind: 'stated' };
  if (FIRM_LABEL.test(line)) return { text: line, kind: 'unclear' };

  const spelt = speltRuleIn(line);
  if (spelt) return { text: spelt.rule, kind: spelt.isWhole ? 'alone' : 'mentioned' };
  // Without its letters a rule is easily a date or a fraction.
  const isMentioned = line.length < 40 && (findNamedRule(line) !== undefined || /^\d{2,}\/3\d*$/.test(line));
  return isMentioned ? { text: line, kind: 'mentioned' } : null;
}

/** The rule that some words spell or name, without the words round it. */
function ruleAmong(words: string): string | undefined {
  const isRule = (text: string): boolean =>
    Boolean(findNamedRule(text.replace(/history|:.*/gi, '')) ?? otherFamilyOf(text)) ||
    (SPELT.test(text) && !/\s/.test(text));
  const parts = words.split(/[()[\];]|,\s(?!s\d)|\s[-–—#]\s/i).map((part) => part.trim());
  return [words.replace(/ ?\/ ?/g, '/'), ...parts].find(isRule) ?? speltRuleIn(words)?.rule;
}

function speltRuleIn(text: string): { rule: string; isWhole: boolean } | undefined {
  const found = SPELT_AMONG_WORDS.exec(text)?.[0];
  if (!found) return undefined;
  return { rule: found.replace(/,? /, '/').replaceAll('=', ''), isWhole: /^[,;]*$/.test(text.replace(found, '')) };
}
