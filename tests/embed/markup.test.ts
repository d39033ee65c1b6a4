import { expect, test } from 'vitest';
import { isSameBoard, settingsOf, unindent } from '../../src/embed/markup.ts';

const markup = (attributes, text = '') => ({ text, attributes: new Map(Object.entries(attributes)) });

test.each([
  ['\n    .O\n    O.\n  ', '.O\nO.'],
  ['.O\n    O.', '.O\nO.'],
  ['\n   #\n\n  ##\n', ' #\n\n##'],
  ['\n  \n', ''],
])('the indentation of %j is not part of the pattern', (text, pattern) => {
  expect(unindent(text)).toBe(pattern);
});

test('switches may be written in any of the ways of HTML', () => {
  expect(settingsOf(markup({ paused: 'paused', controls: '' }))).toEqual({ link: { paused: true }, hasControls: true });
  expect(settingsOf(markup({ controls: 'false' })).hasControls).toBe(false);
  expect(() => settingsOf(markup({ controls: 'maybe' }))).toThrow('"controls" needs no value');
});

test('a change of look keeps the board, and one of contents does not', () => {
  expect(isSameBoard(markup({}), markup({ theme: 'red', speed: '4', torus: '' }))).toBe(true);
  for (const other of [markup({ seed: '2' }), markup({}, 'OOO'), markup({ speed: '1024/frame' })]) {
    expect(isSameBoard(markup({}), other)).toBe(false);
  }
});
