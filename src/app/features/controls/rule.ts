import { Observable } from '../../../core/observable.ts';
import { isSameRule } from '../../../core/rule.ts';
import { parseRule } from '../../../core/rules/parse.ts';
import { RULE_PRESETS } from '../../../core/rules/presets.ts';
import type { App } from '../../app.ts';
import type { Section } from '../../panel/section.ts';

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

  let applying: Promise<void> = Promise.resolve();
  const apply = async (): Promise<void> => {
    try {
      await simulation.apply({ kind: 'rule', rule: rule.value });
    } catch (error) {
      rule.value = simulation.state.rule;
      throw error;
    }
  };
  rule.watch((chosen) => {
    preset.value = options.find(({ value }) => isSameRule(parseRule(value), chosen))?.value ?? OTHER_RULE;
    if (chosen.name !== simulation.state.rule.name) applying = notices.attempt(apply);
  });
  preset.onChange((text) => {
    if (text !== OTHER_RULE && !isSameRule(parseRule(text), rule.value)) rule.value = parseRule(text);
  });
  simulation.track((state) => state.rule.name).onChange(() => (rule.value = simulation.state.rule));

  return async () => {
    field.read();
    await applying;
  };
}
