// Reads Word, PowerPoint and Excel files from before 2007, which are compound files.
import CFB from 'cfb';
import { declaredMime } from '../description.ts';
import { endingOf } from '../identify.ts';
import { type Content, NEEDS_PASSWORD, type Reading, type Shortfall, TextBuffer, unreadable } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { addExcelText, addPowerPointText, addWordText, type Streams } from './binary-text.ts';
import { officeReading } from './office-reading.ts';
import { addPropertySet, PROPERTY_SETS } from './property-sets.ts';

const KINDS = [
  { stream: 'WordDocument', mime: 'application/msword', addText: addWordText },
  { stream: 'PowerPoint Document', mime: 'application/vnd.ms-powerpoint', addText: addPowerPointText },
  { stream: 'Workbook', mime: 'application/vnd.ms-excel', addText: addExcelText },
  { stream: 'Book', mime: 'application/vnd.ms-excel', addText: addExcelText },
];
const THIN = {
  read: {},
  encrypted: NEEDS_PASSWORD,
  'too old': { thin: 'Of a file from before Office 97, only the properties are read.' },
};
/** A newer file with a password is wrapped in the old format, and only its name tells what it is. */
const WRAPPED = new Map([
  ['docx', 'wordprocessingml.document'],
  ['pptx', 'presentationml.presentation'],
  ['xlsx', 'spreadsheetml.sheet'],
]);

export function readBinary(content: Content): Reading {
  const container = CFB.parse(content.bytes);
  const streams: Streams = (name) => {
    const stream = CFB.find(container, `/${name}`)?.content;
    return stream?.length ? Buffer.from(stream) : undefined;
  };
  if (streams('EncryptedPackage')) {
    const kind = WRAPPED.get(endingOf(content.name));
    const mime = kind ? `application/vnd.openxmlformats-officedocument.${kind}` : declaredMime(content);
    return { mime, ...NEEDS_PASSWORD };
  }

  const kind = KINDS.find(({ stream }) => streams(stream));
  const tags = new Tags();
  const buffer = new TextBuffer();
  let shortfall: Shortfall = { thin: 'Of a file of this type, only the properties are read.' };
  const attempt = (read: () => void) => {
    try {
      read();
    } catch {
      shortfall = unreadable('The file is damaged, so only a part of it could be read.');
    }
  };
  const main = kind && streams(kind.stream);
  if (main) attempt(() => (shortfall = THIN[kind.addText(buffer, main, streams)]));
  for (const [name, properties] of Object.entries(PROPERTY_SETS)) {
    const stream = streams(name);
    if (stream) attempt(() => addPropertySet(tags, stream, properties));
  }
  return {
    ...officeReading(tags, buffer, { isSheet: kind?.addText === addExcelText }),
    mime: kind?.mime,
    thin: shortfall.thin,
    isUnreadable: shortfall.isUnreadable,
  };
}
