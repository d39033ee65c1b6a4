import { expect, test } from 'vitest';
import { Observable } from '../../src/core/observable.ts';

test('a mapped value follows its source, and tells only of its own changes', () => {
  const count = new Observable(1);
  const seen = [];
  count.map((value) => value > 2).watch((isMany) => seen.push(isMany));
  for (const value of [2, 3, 4, 0]) count.value = value;
  expect(seen).toEqual([false, true, false]);
});

test('whileSet ends the work of one value before it starts that of the next', () => {
  const name = new Observable('a');
  const log = [];
  name.whileSet((value) => {
    log.push(`start ${value}`);
    return [() => log.push(`stop ${value}`)];
  });
  for (const value of ['b', null, 'c']) name.value = value;
  expect(log).toEqual(['start a', 'stop a', 'start b', 'stop b', 'start c']);
});
