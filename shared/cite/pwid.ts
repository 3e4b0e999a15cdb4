// A Persistent Web IDentifier is urn:pwid:ARCHIVE-DOMAIN:TIME:PRECISION:URI.
import { plainLetters } from '../text.ts';
import { isoSeconds } from '../url/timestamp.ts';

interface Identified {
  url: string;
  time: number;
  archivedUrl?: string;
  archive: string;
  mime?: string;
}

/** These characters are unlawful in a URN, or begin another part of it. */
const UNLAWFUL = /[^\w.~!$&'()*+,;=:@/-]/gu;
const MAX_LABEL_LENGTH = 63;

function percentEncoded(sign: string): string {
  const bytes = Array.from(new TextEncoder().encode(sign));
  return bytes.map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join('');
}

/** An archive that has no address yet goes by its name, in the form of a domain's label. */
function domainOf({ archivedUrl = '', archive }: Identified): string {
  const host = archivedUrl.match(/^https?:\/\/(?:www\.)?([\w.-]+)/i)?.[1];
  const words = plainLetters(archive.slice(0, MAX_LABEL_LENGTH)).match(/[a-z\d]+/g);
  return host?.toLowerCase() ?? words?.join('-') ?? 'archive';
}

/** A `page` is shown with all that it loads, and a `part` is one file. */
export function pwidOf(version: Identified): string {
  const precision = /html/.test(version.mime ?? 'text/html') ? 'page' : 'part';
  const uri = version.url.replace(UNLAWFUL, percentEncoded);
  return `urn:pwid:${domainOf(version)}:${isoSeconds(version.time)}:${precision}:${uri}`;
}
