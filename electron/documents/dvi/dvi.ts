import { linesOf } from '../print/lines.ts';
import { readPages } from '../print/pages.ts';
import type { Reading } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { Machine } from './machine.ts';

const POINTS: Record<string, number> = { in: 72, cm: 72 / 2.54, mm: 72 / 25.4, pt: 72 / 72.27, bp: 1 };

/** Returns the paper size that the file states, or else US Letter. */
function paperSize(special = ''): { width: number; height: number } {
  const [width, height] = [...special.matchAll(/([\d.]+)(?:true)?(in|cm|mm|pt|bp)/g)].map(([, number, unit = '']) =>
    Math.round(Number(number) * (POINTS[unit] ?? 1)),
  );
  return width && height ? { width, height } : { width: 612, height: 792 };
}

export function readDvi(bytes: Buffer): Reading {
  const machine = new Machine(bytes);
  const { starts, isWhole } = machine.scanPages();
  const tags = new Tags();
  tags.add('dvi.date', /\d{4}\.\d\d\.\d\d/.exec(machine.comment)?.[0]);
  const paper = paperSize(machine.paper);
  const pageAt = (number: number) => ({ ...paper, lines: linesOf(machine.glyphsOfPage(starts[number - 1] ?? 0)) });
  const reading = readPages(starts.length, pageAt, tags);
  return {
    ...reading,
    technical: { Comment: machine.comment },
    thin: isWhole ? reading.thin : 'The file is damaged or cut short, so only the pages before the fault were read.',
    isUnreadable: isWhole ? undefined : true,
  };
}
