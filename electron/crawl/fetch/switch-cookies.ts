// Tells a cookie that records a reader's choice from one that only names the session.
import { pairOf } from '../../capture/cookies.ts';

/** A `preference` changes how pages look, a `consent` may open a wall, and `other` may do either. */
export type SwitchKind = 'preference' | 'consent' | 'other';

const PREFERENCE =
  /lang|locale|sprach|idioma|theme|skin|style|view|mode|text|mobile|desktop|contrast|font|currency|pref|print/i;
const LANGUAGE_CODE = /^(?!ok$|on$|no$|ja$|si$)[a-z]{2}(?:[-_][a-z]{2,4})?$/i;
const CONSENT = /(?<!\d)(?:18|21)(?!\d)|(?:^|[^a-z])age|adult|agree|accept|consent|confirm|terms|disclaimer|verif/i;
const TOKEN_LENGTH = 16;

/** Returns undefined for a cookie that other pages may share. */
export function switchKindOf(header: string, address: string, isRedirect: boolean): SwitchKind | undefined {
  const [, name = '', value = ''] = pairOf(header).match(/^([^=]*)=?(.*)$/s) ?? [];
  if (value.length >= TOKEN_LENGTH && !isRedirect) return undefined;
  if (CONSENT.test(name)) return 'consent';
  if (PREFERENCE.test(name) || LANGUAGE_CODE.test(value)) return 'preference';
  if (value.length >= TOKEN_LENGTH) return undefined;
  const { pathname, search, searchParams } = new URL(address);
  const echoesAddress =
    searchParams.has(name) || [...searchParams.values(), ...pathname.split('/')].includes(value || '=');
  if (!isRedirect && !echoesAddress) return undefined;
  return CONSENT.test(pathname + search.replace(/=[^&]*/g, '')) ? 'consent' : 'other';
}
