// Shows a number as its cell does, as far as the format carries meaning: leading zeros, dates and percentages.
import type { Package } from '../../office-zip/package.ts';
import { walk } from './parts.ts';

const DAY_MS = 86_400_000;

function builtInFormat(id: number): string {
  if (id === 9 || id === 10) return '0%';
  if (id >= 14 && id <= 16) return 'yyyy-mm-dd';
  if (id === 17) return 'yyyy-mm';
  if (id >= 18 && id <= 21) return 'hh:mm';
  return id === 22 ? 'yyyy-mm-dd hh:mm' : '';
}

/** Reads the number format of each cell style. */
export function readFormats(parts: Package, path: string): string[] {
  const custom = new Map<string, string>();
  const formats: string[] = [];
  let isCellStyle = false;
  walk(parts, path, {
    open(name, { numfmtid: id = '0', formatcode: code = '' }) {
      if (name === 'numfmt') custom.set(id, code.slice(0, 255));
      if (name === 'cellxfs') isCellStyle = true;
      if (name === 'xf' && isCellStyle) formats.push(custom.get(id) ?? builtInFormat(Number(id)));
    },
    close(name) {
      if (name === 'cellxfs') isCellStyle = false;
    },
  });
  return formats;
}

/** Dates come out as ISO 8601, which reads the same in every country. */
function showDate(days: number, codes: string, startsIn1904: boolean): string {
  const epoch = startsIn1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const iso = new Date(epoch + Math.round((days * DAY_MS) / 1000) * 1000).toISOString();
  if (/^y+$/.test(codes)) return iso.slice(0, 4);
  const date = /[dy]/.test(codes) ? iso.slice(0, codes.includes('d') ? 10 : 7) : '';
  const time = /[hs]/.test(codes) ? iso.slice(11, 19).replace(/:00$/, '') : '';
  return `${date} ${time}`.trim();
}

/** Fills a mask such as `000` or `00-000` from the right. */
function showMasked(digits: string, mask: string): string {
  const width = mask.replace(/[^0]/g, '').length;
  const padded = digits.padStart(width, '0');
  let next = padded.length - width;
  return padded.slice(0, next) + mask.replace(/0/g, () => padded.charAt(next++));
}

export function showNumber(stored: string, format: string, startsIn1904: boolean): string {
  const value = Number(stored);
  if (stored === '' || !Number.isFinite(value)) return stored;
  const [positive = ''] = format.split(';');
  const codes = positive.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, '').toLowerCase();
  const mask = positive.replace(/["\\]/g, '');
  // Excel keeps 15 digits; any beyond them are the noise of binary fractions.
  const plain = (number: number) => String(Number(number.toPrecision(15)));

  if (/[dyhs]/.test(codes) && value >= 0 && value < 2_900_000) return showDate(value, codes, startsIn1904);
  if (codes.includes('%')) return `${plain(value * 100)}%`;
  if (/^0[0 /-]*0$/.test(mask) && Number.isSafeInteger(value) && value >= 0) return showMasked(String(value), mask);
  if (/^00+\.0{1,20}$/.test(mask) && value >= 0)
    return value.toFixed(mask.length - mask.indexOf('.') - 1).padStart(mask.length, '0');
  return /^\d+$/.test(stored) ? stored : plain(value);
}
