/** Spoils the arguments of a call one at a time, as a caller without types might. */
import { expect } from 'vitest';
import { InputError } from '../../src/core/errors.ts';

const JUNK = [7, '7', true, 7n, Symbol('junk'), [7], () => 7, Object.create(null), Promise.resolve(7)];

/** A good argument, and those of its fields that are to be spoilt too. */
export const required = (value, ...fields) => ({ value, fields, isRequired: true });
export const optional = (value, ...fields) => ({ value, fields, isRequired: false });

export const TASK = optional({ signal: new AbortController().signal, onProgress() {} }, 'signal', 'onProgress');

/** An empty object is no mistake where every field is optional, and some numbers are as good as others. */
function junkFor(value, mayBeEmpty) {
  const isPlausible = (junk) =>
    typeof junk === 'object' ? mayBeEmpty && !(junk instanceof Object) : typeof junk === typeof value;
  return JUNK.filter((junk) => !isPlausible(junk));
}

/** `parameters` lists the arguments in order, each under the word by which an error must name it. */
export async function expectRefusals(call, parameters) {
  const good = Object.values(parameters).map(({ value }) => value);
  for (const [place, [name, { value, fields, isRequired, tolerated = [] }]] of Object.entries(parameters).entries()) {
    const whole = [...junkFor(value, !isRequired), ...(isRequired ? [undefined, null] : [])];
    const spoilt = [
      ...whole.filter((junk) => !tolerated.includes(junk)).map((junk) => [name, junk]),
      ...fields.flatMap((field) =>
        junkFor(value[field], field === 'description').map((junk) => [field, { ...value, [field]: junk }]),
      ),
    ];
    for (const [index, [word, junk]] of spoilt.entries()) {
      const outcome = await (async () => call(...good.with(place, junk)))().catch((error) => error);
      expect(outcome, `${word}, case ${index}`).toBeInstanceOf(InputError);
      expect(outcome.message).toMatch(new RegExp(word, 'i'));
    }
  }
}
