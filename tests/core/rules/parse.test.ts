import { describe, expect, test } from 'vitest';
import { countBits } from '../../../src/core/bitmap.ts';
import { InputError, UnsupportedRuleError } from '../../../src/core/errors.ts';
import { CONWAY, lifeLikeRule } from '../../../src/core/rule.ts';
import { letterOf, lettersOfCount } from '../../../src/core/rules/neighbourhood.ts';
import { parseRule, parseRuleAndTorus } from '../../../src/core/rules/parse.ts';
import { RULE_PRESETS } from '../../../src/core/rules/presets.ts';
import { mapSpelling } from '../../support/rules.ts';

describe('spellings', () => {
  test.each([
    ...['B3/S23', 'b3s23', 'S23/B3', 's32b3', '23/3', ' B3 / S23 ', 'B3_S23', 'B3/23', 'b33/s232'],
    ...['Life', 'LIFE', "Conway's Life", 'LifeHistory', 'B3aceijknqry/S2aceikn3', 'B3/S23:', 'B3/S23:T0,0'],
  ])("%s is Conway's rule", (text) => {
    expect(parseRule(text)).toEqual(CONWAY);
  });

  test.each([
    ['B2/S', [2], []],
    ['/2', [2], []],
    ['seeds', [2], []],
    ['B234', [2, 3, 4], []],
    ['S23', [], [2, 3]],
    ['23/', [], [2, 3]],
    ['B/S', [], []],
    ['day and night', [3, 6, 7, 8], [3, 4, 6, 7, 8]],
    ['B0/S8', [0], [8]],
  ])('%s', (text, births, survivals) => {
    expect(parseRule(text)).toEqual(lifeLikeRule(births, survivals));
  });

  test.each([
    ['b2-A/s21', 'B2-a/S12'],
    ['B2ceikn/S12', 'B2-a/S12'],
    ['B2–a/S12', 'B2-a/S12'],
    ['12/2-a', 'B2-a/S12'],
    ['B3c2c/S', 'B2c3c/S'],
    ['B2-aceikn3/S', 'B3/S'],
    ['34/2h', 'B2/S34H'],
    ['b2s013v', 'B2/S013V'],
  ])('%s is named %s', (text, name) => {
    expect(parseRule(text)).toEqual({ ...parseRule(name), name });
  });

  test.each(RULE_PRESETS)('the preset $name is in canonical spelling', ({ name, rule }) => {
    expect(parseRule(name).name).toBe(rule);
  });

  test('MAP gives the table as it is, padded or not', () => {
    const name = mapSpelling(CONWAY.table);
    expect(name).toMatch(/^MAPARYXfhZofug/);
    expect(parseRule(`${name}==`)).toEqual({ name, table: CONWAY.table });
  });

  test('a torus may follow the rule, where one is expected', () => {
    expect(parseRuleAndTorus('b36s23:t30, 20').torus).toEqual({ width: 30, height: 20 });
    expect(parseRuleAndTorus('Life:T7').torus).toEqual({ width: 7, height: 7 });
    expect(() => parseRule('Life:T7')).toThrow('names a board too');
  });
});

test("Hensel's letters sort all 256 sets of neighbours", () => {
  const sets = Array.from({ length: 512 }, (_, block) => block).filter((block) => !(block & 16));
  const classes = new Set(sets.map((set) => countBits(set) + letterOf(set)));
  const named = [1, 2, 3, 4, 5, 6, 7].flatMap((count) => lettersOfCount(count).map((letter) => count + letter));
  expect([...classes].sort()).toEqual(['0', ...named, '8']);
  expect(classes.size).toBe(51);
});

describe('refusals', () => {
  test.each([
    ['345/2/4', 'Generations'],
    ['/2/3', 'Generations'],
    ['B2/S345/C4', 'Generations'],
    ['R5,C0,M1,S34..58,B34..45,NM', 'Larger than Life'],
    ['W30', 'Wolfram'],
    ['WireWorld', 'named rule table'],
    ['Banks-I', 'named rule table'],
    ['B2o/S2m34H', 'isotropic hexagonal'],
    ['B3/S23:K100,100*', 'Klein bottle'],
    ['B3/S23:P9,9', 'walled plane'],
    ['B3/S23:C9,9', 'cross-surface'],
    ['B3/S23:S9', 'sphere'],
    ['B3/S23:T9+1,9', 'shifted torus'],
    ['B3/S23:T9,9-2', 'shifted torus'],
    ['B3/S23:T0,9', 'tube'],
  ])('%s is refused as %s', (text, name) => {
    expect(() => parseRuleAndTorus(text)).toThrow(UnsupportedRuleError);
    expect(() => parseRuleAndTorus(text)).toThrow(name);
  });

  test.each([
    ['B36/S23History', 'B36/S23'],
    ['HighLifeSuper', 'B36/S23'],
    ['b2-a/s12 investigator', 'B2-a/S12'],
  ])('%s is refused for its markings, and suggests %s', (text, suggestion) => {
    const message = expect.stringContaining(`is ${suggestion} with extra states`);
    expect(() => parseRule(text)).toThrow(expect.objectContaining({ message, suggestion }));
  });

  test('a refused surface suggests its own rule', () => {
    expect(() => parseRuleAndTorus('B36/S23:S9')).toThrow(expect.objectContaining({ suggestion: 'B36/S23' }));
  });

  test.each([
    ['', 'empty'],
    ['3', 'is not a rule'],
    ['hello', 'Write a rule like B3/S23'],
    ['History', 'No rule here is called'],
    ['B3/B3', 'is not a rule'],
    ['B9/S', 'only 8 neighbours'],
    ['B5/SV', 'only 4 neighbours'],
    ['B2z/S', 'called "z"'],
    ['B2-/S', 'needs the letters'],
    ['B2a/SV', 'do not go with'],
    ['MAPAAAA', 'This one has 4'],
    ['B3/S23:T', 'is not a surface'],
    ['B3/S23:T99999999999', "torus's width"],
    ['\x1b[2J', '\\u{1b}'],
  ])('%j is an error that says "%s"', (text, cause) => {
    expect(() => parseRuleAndTorus(text)).toThrow(InputError);
    expect(() => parseRuleAndTorus(text)).toThrow(cause);
  });
});
