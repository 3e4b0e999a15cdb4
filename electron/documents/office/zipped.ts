import { formatBytes } from '../../../shared/quantities.ts';
import { Package } from '../../office-zip/package.ts';
import { MAX_DOCUMENT_BYTES, type Picture } from '../description.ts';
import type { Content, Reading } from '../reading.ts';
import { OPEN_DOCUMENT_PARTS, readOpenDocument } from './open-document.ts';
import { OPEN_XML_PARTS, readOpenXml } from './open-xml.ts';

export function readZipped({ bytes, mime }: Content): Reading {
  const zip = new Package(
    bytes,
    new RegExp(`${OPEN_XML_PARTS.source}|${OPEN_DOCUMENT_PARTS.source}`),
    MAX_DOCUMENT_BYTES,
  );
  const reading = readOpenDocument(zip) ?? readOpenXml(zip) ?? { thin: 'The files inside a ZIP file are not read.' };
  return {
    ...reading,
    // Templates, shows and files with macros have types of their own.
    mime: mime === 'application/zip' ? reading.mime : mime,
    thin: zip.isTooLarge
      ? `The file unpacks to more than ${formatBytes(MAX_DOCUMENT_BYTES)}, so not all of it was read.`
      : reading.thin,
  };
}

export function thumbnailIn(bytes: Uint8Array): Picture | undefined {
  const thumbnails = /^(?:docProps|Thumbnails)\/thumbnail\.(?:jpe?g|png)$/i;
  const zip = new Package(bytes, thumbnails, MAX_DOCUMENT_BYTES);
  const [name] = zip.names(thumbnails);
  if (!name) return undefined;
  return { mime: /png$/i.test(name) ? 'image/png' : 'image/jpeg', bytes: new Uint8Array(zip.bytes(name)) };
}
