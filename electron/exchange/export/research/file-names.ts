import { extname } from 'node:path';
import { plainLetters } from '../../../../shared/text.ts';
import { toTimestamp } from '../../../../shared/url/timestamp.ts';
import { fileNameOf } from '../../../catalog/identity.ts';

const MAX_PART = 50;
const EXTENSIONS: Record<string, string> = {
  'text/html': '.html',
  'application/xhtml+xml': '.html',
  'text/plain': '.txt',
  'application/pdf': '.pdf',
  'image/jpeg': '.jpg',
  'image/png': '.png',
  'image/gif': '.gif',
  'image/svg+xml': '.svg',
};
/** A double click would run a file with such a name. */
const RUNNABLE =
  /^\.(?:exe|com|bat|cmd|msi|scr|pif|lnk|url|hta|js|jse|vb[es]?|wsf|ps1|reg|jar|sh|py|app|command|desktop)$/;

const plain = (text: string) =>
  plainLetters(text)
    .match(/[a-z\d]+/g)
    ?.join('-')
    .slice(0, MAX_PART);

/** Returns a path without its extension, and the extension. Every system takes them, and the record's ID keeps them apart. */
export function pathFor(id: string, { url, time, mime }: { url: string; time: number; mime: string | null }) {
  const address = url.startsWith('http') ? new URL(url) : undefined;
  const name = fileNameOf(address?.pathname ?? url);
  const own = extname(name).toLowerCase();
  const kept = /^\.[a-z\d]{1,8}$/.test(own) && !RUNNABLE.test(own) ? own : '.bin';
  const stem = plain(name.slice(0, name.length - own.length)) ?? 'index';
  // The ending keeps a folder from having a name that Windows reserves.
  const folder = address ? `${plain(address.host) ?? 'host'}-site` : 'local';
  return {
    stem: `${folder}/${stem}-${id.slice(0, 10)}-${toTimestamp(time)}`,
    extension: EXTENSIONS[mime ?? ''] ?? kept,
  };
}
