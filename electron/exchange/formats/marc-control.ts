// Writes the fixed-length parts of a MARC 21 bibliographic record.
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { type Description, type Medium, mediumOf, type Statement } from './description.ts';

const RECORD_TYPES: Record<Medium, string> = { text: 'a', image: 'k', video: 'g', audio: 'i' };

/** Maps common languages to MARC's codes. Field 041 has the tag of any language. */
const LANGUAGES = new Map(
  `ar:ara ca:cat cs:cze cy:wel da:dan de:ger el:gre en:eng es:spa fa:per fi:fin fr:fre ga:gle he:heb hi:hin hu:hun
   id:ind is:ice it:ita ja:jpn ko:kor la:lat nb:nob nl:dut no:nor pl:pol pt:por ro:rum ru:rus sv:swe th:tha tr:tur
   uk:ukr vi:vie zh:chi`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

/** Returns the leader of a new, abbreviated record of a single item, in Unicode. Its lengths mean nothing in XML. */
export function leader({ mime }: Description): string {
  return `00000n${RECORD_TYPES[mediumOf(mime)]}m a22000003  4500`;
}

function fixedData({ capturedAt, datestamp, mime }: Description, statements: Statement[]): string {
  const first = (wanted: string) => statements.find(({ base }) => base === wanted)?.value ?? '';
  const entered = toTimestamp(capturedAt ?? datestamp).slice(2, 8);
  const year = first('date').match(/(?<!\d)[12]\d{3}(?!\d)/)?.[0];
  // "Online" has another position for pictures and films. A bar says that a position was not coded.
  const online = ['image', 'video'].includes(mediumOf(mime)) ? 11 : 5;
  const material = `${'|'.repeat(online)}o`.padEnd(17, '|');
  const language = LANGUAGES.get(first('language').toLowerCase().split(/[-_]/)[0] ?? '') ?? 'und';
  return `${entered}${year ? `s${year}    ` : 'nuuuuuuuu'}xx ${material}${language} d`;
}

export function controlFields(record: Description, statements: Statement[]): [tag: string, value: string][] {
  return [
    ['001', record.id],
    ['005', `${toTimestamp(record.datestamp)}.0`],
    ['007', 'cr |||||||||||'],
    ['008', fixedData(record, statements)],
  ];
}
