import { fromTimestamp } from '../../shared/url/timestamp.ts';

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function formatMoment(moment: number | string): string {
  return MOMENT.format(typeof moment === 'string' ? fromTimestamp(moment) : moment);
}

/** Returns the address without its scheme, and with its letters unescaped. */
export function readableUrl(url: string): string {
  const short = url.replace(/^https?:\/\//, '');
  try {
    return decodeURI(short);
  } catch {
    return short;
  }
}
