// The lookup reads captures through these. An open archive is one source, and the files of a published site another.
import type { Capture } from '../archive/capture.ts';
import type { Nearest } from '../archive/tables/capture-index.ts';
import type { VolatileNote } from '../warc/volatile-values.ts';

export interface CaptureLookup {
  near(url: string, requestKey: string): Capture[];
  patchesOf(crawl: string | null): string[];
  lossOf(capture: Capture): Capture | undefined;
  damage: { isShort(warc: string): boolean };
}

type Captures = Capture[] | Promise<Capture[]>;

export interface ReplaySource {
  captures: CaptureLookup & {
    ofPathFrom(path: string, referrers: [string | null, string | null], nearest: Nearest): Captures;
    volatileFrom(origin: string, page: { url: string; isPrefix: boolean }, nearest: Nearest): Captures;
    metadata: { volatileNotesOf(capture: Capture): VolatileNote[] };
  };
  content(capture: Capture, limit: number): Promise<Buffer>;
  requestText(capture: Capture): Promise<string | undefined>;
}
