// PDFium cannot give a file's XMP, so the properties come from PDF.js.
import { getDocument } from 'unpdf/pdfjs';
import type { Reading } from '../reading.ts';
import type { Tags } from '../tags/tags.ts';
import { addXmp } from '../tags/xmp.ts';

/** Adds the Info dictionary as `pdf.KEY`, and XMP. Returns the technical facts. */
export async function addProperties(tags: Tags, bytes: Uint8Array): Promise<Reading['technical']> {
  const task = getDocument({ data: new Uint8Array(bytes), verbosity: 0 });
  try {
    const { info, metadata } = await (await task.promise).getMetadata();
    const { Custom, ...standard } = info as { Custom?: object };
    for (const [key, value] of Object.entries({ ...Custom, ...standard })) {
      if (typeof value === 'string') tags.add(`pdf.${key}`, value);
    }
    if (metadata) addXmp(tags, String(metadata.getRaw()));
  } catch {
    // The pages may be readable all the same.
  } finally {
    await task.destroy();
  }
  return {
    'PDF version': tags.get('pdf.pdfformatversion')[0],
    'PDF/A': [...tags.get('pdfaid.part'), ...tags.get('pdfaid.conformance')].join(''),
    'Made with': tags.get('pdf.creator')[0] ?? tags.get('xmp.creatortool')[0],
    Producer: tags.get('pdf.producer')[0],
    Encrypted: tags.get('pdf.encryptfiltername')[0] && 'Yes, but it opens without a password',
  };
}
