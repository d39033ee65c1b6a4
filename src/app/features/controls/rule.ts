import { Observable } from '../../../core/observable.ts';
import { isSameRule } from '../../../core/rule.ts';
import { parseRule } from '../../../core/rules/parse.ts';
import { RULE_PRESETS } from '../../../core/rules/presets.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';
import { addRuleTicks } from './rule-ticks.ts';

const OTHER_RULE = '';

/** Returns a function that applies a rule that is still being typed, and throws if it is bad. */
export function addRuleControls({ simulation, notices }: App, folder: Section): () => Promise<void> {
  const rule = new Observable(simulation.state.rule);
  const preset = new Observable(OTHER_RULE);
  const options = RULE_PRESETS.map(({ name, rule: value }) => ({ label: name, value }));
  const field = folder.field({
    label: 'Rule',
    hint: 'Life-like (B36/S23), Hensel (B2-a/S12), hexagonal (H), von Neumann (V) or MAP',
    value: rule,
    parse: parseRule,
    format: ({ name }) => name,
  });
  folder.select({ label: 'Preset', value: preset, options: [...options, { label: 'Other', value: OTHER_RULE }] });
  addRuleTicks(folder, rule);

  let applying: Promise<void> = Promise.resolve();
  /** Ticks can come faster than rules are compiled, and the controls must not fall back to an earlier one meanwhile. */
  let underWay = 0;
  const showBoardsRule = (): void => {
    if (underWay === 0) rule.value = simulation.state.rule;
  };
  const apply = async (): Promise<void> => {
    underWay++;
    await simulation.apply({ kind: 'rule', rule: rule.value }).finally(() => {
      underWay--;
      showBoardsRule();
    });
  };
  rule.watch((chosen) => {
    preset.value = options.find(({ value }) => isSameRule(parseRule(value), chosen))?.value ?? OTHER_RULE;
    if (underWay > 0 || chosen.name !== simulation.state.rule.name) applying = notices.attempt(apply);
  });
  preset.onChange((text) => {
    if (text !== OTHER_RULE && !isSameRule(parseRule(text), rule.value)) rule.value = parseRule(text);
  });
  simulation.track((state) => state.rule.name).onChange(showBoardsRule);

  return async () => {
    field.read();
    await applying;
  };
}
