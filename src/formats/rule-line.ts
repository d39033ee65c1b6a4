/** Rules as people write them in a title or a comment, such as `Rule: B36/S23 (HighLife)`. */
import { otherFamilyOf } from '../core/rules/parse.ts';
import { findNamedRule } from '../core/rules/presets.ts';

const LABEL = /^(?:rules?|rule ?(?:string|set))\s*(?:[:=]\s*|[\s,;]+(?=b\d*\/?s\d))/i;
const SPELT = /^(?:b[\d/]|s\d*\/|\d*\/[\dbs]|\d+\/$)|^MAP[\w+/]{6}/i;
const SPELT_AMONG_WORDS = /\bB\d[\da-z-]*\/?S[\da-z-]*(?:\/[CG]?\d+)?(?::[TPKCS][\d,*+-]*\d)?/i;

/** What follows the label, if the text starts with one. */
export function labelledRule(text: string): string | undefined {
  const label = LABEL.exec(text);
  return (label && text.slice(label[0].length).replace(/^["']|["']?[,;.]*$/g, '')) || undefined;
}

/** The rule that some words spell or name, without the words round it. */
export function ruleAmong(words: string): string | undefined {
  const isRule = (text: string): boolean =>
    Boolean(findNamedRule(text.replace(/history|:.*/gi, '')) ?? otherFamilyOf(text)) ||
    (SPELT.test(text) && !/\s/.test(text));
  const parts = [words.replace(/\s*\/\s*/g, '/'), ...words.split(/[()[\];]|,\s|\s[-–—#]\s/).map((part) => part.trim())];
  return parts.find(isRule) ?? speltRuleIn(words);
}

/** The first rule such as `B36/S23` anywhere in the text. */
export function speltRuleIn(text: string): string | undefined {
  return SPELT_AMONG_WORDS.exec(text)?.[0];
}
