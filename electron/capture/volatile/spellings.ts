// Spells a page's random draws in each of the ways in which scripts make a token of them.
import type { Readings } from '../in-page/protocol.ts';

/** A token that was made in this way is a stretch of `text`. Each character is one of `base` possible ones. */
export interface Spelling {
  text: string;
  base: number;
}

const DIGITS = '0123456789';
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();

function ordersOf(parts: string[]): string[] {
  return parts.flatMap((first) => {
    const rests = ordersOf(parts.filter((part) => part !== first));
    return [first, ...rests.map((rest) => first + rest)];
  });
}

const ALPHABETS = [...ordersOf([DIGITS, LOWER, UPPER]), `${DIGITS}abcdef`, `abcdef${DIGITS}`];

function ofFractions(draws: number[]): Spelling[] {
  const digitsOf = (draw: number, base: number) => draw.toString(base).slice(2);
  return [
    ...[10, 16, 32, 36].map((base) => ({ base, text: draws.map((draw) => digitsOf(draw, base)).join('') })),
    { base: 16, text: draws.map((draw) => digitsOf(draw, 16).slice(0, 4)).join('') },
    ...ALPHABETS.map((letters) => ({
      base: letters.length,
      text: draws.map((draw) => letters[Math.floor(draw * letters.length)]).join(''),
    })),
  ];
}

function ofArrays(arrays: Readings['arrays']): Spelling[] {
  const values = arrays.flatMap((array) => array.values);
  const padded = arrays.flatMap(({ bits, values }) => values.map((one) => one.toString(16).padStart(bits / 4, '0')));
  return [
    { base: 16, text: padded.join('') },
    { base: 64, text: arrays.map((array) => Buffer.from(array.values).toString('base64url')).join('') },
    { base: 10, text: values.map((value) => value.toString(36).padStart(2, '0')).join('') },
    ...[10, 16, 36].map((base) => ({ base: 10, text: values.map((value) => value.toString(base)).join('') })),
    ...ALPHABETS.map((letters) => ({
      base: letters.length,
      text: values.map((value) => letters[value % letters.length]).join(''),
    })),
  ];
}

export function spellingsOf({ random, arrays, uuids }: Readings): Spelling[] {
  const ofUuids = { base: 16, text: uuids.join('').replaceAll('-', '') };
  return [...ofFractions(random), ...ofArrays(arrays), ofUuids].filter(({ text }) => text !== '');
}
