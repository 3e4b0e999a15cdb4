// These analysers need no other program. Each writes lines of "Name: value".
import type { Analysis } from '../../../shared/api/analysers.ts';
import type { Description } from '../../documents/description.ts';
import { VERSION } from '../../installation.ts';
import type { Content } from './content.ts';

type Facts = Record<string, string | number | undefined>;

export function builtIn(label: string, facts: Facts, error?: string): Analysis {
  const lines = Object.entries(facts).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\n`));
  return { label, exec: 'built in', version: `Stillweb ${VERSION}`, data: lines.join(''), error };
}

export function hasDetails(mime: string): boolean {
  return mime.startsWith('image/') || mime === 'application/pdf';
}

function packingOf(beginning: Buffer): string | undefined {
  return { '1f8b': 'gzip', '1f9d': 'compress' }[beginning.toString('hex', 0, 2)];
}

function details({ mime, width, height, pages, technical, elements, thin }: Description): Analysis {
  // A scan with no text was still read, so that is a note and not an error.
  const wasRead = Boolean(width ?? pages);
  const facts = {
    Width: width && `${width} pixels`,
    Height: height && `${height} pixels`,
    Pages: pages,
    ...technical,
    Title: elements.title?.[0],
    Creator: elements.creator?.join('; '),
    Created: elements['date.created']?.[0],
    Note: wasRead ? thin : undefined,
  };
  return builtIn(mime === 'application/pdf' ? 'PDF details' : 'Image details', facts, wasRead ? undefined : thin);
}

export function builtInAnalyses(content: Content, description: Description): Analysis[] {
  return [
    builtIn('Checksums', { Bytes: content.size, ...content.checksums }),
    builtIn('File type', {
      'By its content': description.mime,
      'Packed with': packingOf(content.beginning),
      'As the server named it': content.http && content.contentType,
    }),
    ...(hasDetails(description.mime) ? [details(description)] : []),
  ];
}
