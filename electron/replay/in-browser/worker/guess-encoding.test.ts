import { expect, test } from 'vitest';
import { encoderFor } from './encoding.ts';
import { guessEncoding } from './guess-encoding.ts';

test.each([
  ['windows-1252', 'Hyvää päivää, señor'],
  ['iso-8859-2', 'Witamy na stronie naszej biblioteki, gdzie znajdą Państwo wszystkie ważne wiadomości.'],
  ['windows-1251', 'Годовой отчёт'],
  ['koi8-r', 'Добро пожаловать на сайт нашей библиотеки, здесь вы найдете все новости.'],
  ['shift_jis', '年次報告書'],
  ['euc-jp', '日本語のページ'],
  ['euc-kr', '연례 보고서'],
  ['big5', '年度報告'],
])('%s is told from a few words', (encoding, text) => {
  expect(guessEncoding(encoderFor(encoding)(`<html><title>Page</title><p>${text}`))).toBe(encoding);
});
