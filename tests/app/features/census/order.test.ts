import { expect, test } from 'vitest';
import { COMMONEST_FIRST, inOrder, orderAfterPress, RAREST_FIRST } from '../../../../src/app/features/census/order.ts';

const ENTRIES = [
  { apgcode: 'xs4_33', name: 'block', count: 9, period: 1, population: 4 },
  { apgcode: 'xp2_7e', name: 'toad', count: 1, period: 2, population: 6 },
  { apgcode: 'xs10_32qr', name: null, count: 1, period: 1, population: 10 },
  { apgcode: 'xs6_696', name: 'beehive', count: 1, period: 1, population: 6 },
];
const codesIn = (order) => inOrder(ENTRIES, order).map(({ apgcode }) => apgcode);

test('of kinds that are equally rare, the larger comes first, and then the longer period', () => {
  expect(codesIn(RAREST_FIRST)).toEqual(['xs10_32qr', 'xp2_7e', 'xs6_696', 'xs4_33']);
  expect(orderAfterPress('count', COMMONEST_FIRST)).toEqual(RAREST_FIRST);
});

test('apgcodes are ordered by their numbers, and unnamed kinds come last either way', () => {
  expect(codesIn(orderAfterPress('apgcode', RAREST_FIRST))).toEqual(['xp2_7e', 'xs4_33', 'xs6_696', 'xs10_32qr']);
  const byName = orderAfterPress('name', RAREST_FIRST);
  expect(codesIn(byName)).toEqual(['xs6_696', 'xs4_33', 'xp2_7e', 'xs10_32qr']);
  expect(codesIn(orderAfterPress('name', byName))).toEqual(['xp2_7e', 'xs4_33', 'xs6_696', 'xs10_32qr']);
});
