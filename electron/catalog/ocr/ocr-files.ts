// What OCR has read takes hours to read again, so it is kept in `ocr/`, in a file for each content of each address.
import { hash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { readJsonFile, UnreadableFile, writeJsonFile } from '../../archive/json-file.ts';
import { keyOf } from '../identity.ts';

const line = z.object({ text: z.string(), size: z.number(), x: z.number(), y: z.number(), width: z.number() });
const recognizedPage = z.object({
  number: z.int(),
  languages: z.array(z.string()),
  width: z.number(),
  height: z.number(),
  lines: z.array(line),
});
export type RecognizedPage = z.infer<typeof recognizedPage>;
const ocrFile = z.object({ pages: z.array(recognizedPage) });

/** The address is part of the name, so that no capture gets another's text by claiming its digest. */
export function ocrPathOf({ paths }: Archive, { url, digest, recordId }: Capture): string {
  return join(paths.ocr, `${hash('sha256', `${keyOf(url)} ${digest ?? recordId}`).slice(0, 32)}.json`);
}

/** A damaged file counts as missing, and its pages are read again. */
export function recognizedPagesOf(archive: Archive, capture: Capture): RecognizedPage[] {
  try {
    return readJsonFile(ocrPathOf(archive, capture), ocrFile)?.pages ?? [];
  } catch (error) {
    if (error instanceof UnreadableFile) return [];
    throw error;
  }
}

export function saveRecognizedPages(archive: Archive, capture: Capture, pages: RecognizedPage[]): void {
  mkdirSync(archive.paths.ocr, { recursive: true });
  writeJsonFile(ocrPathOf(archive, capture), { pages: pages.toSorted((one, other) => one.number - other.number) });
}

/** Returns those of the scanned pages that have not been read with all of these languages. */
export function unreadPages(scanned: number[], recognized: RecognizedPage[], languages: string[]): number[] {
  const read = recognized.filter((page) => languages.every((code) => page.languages.includes(code)));
  const numbers = new Set(read.map(({ number }) => number));
  return scanned.filter((number) => !numbers.has(number));
}
