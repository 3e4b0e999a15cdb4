import type { Hit } from '../../../shared/api/search.ts';
import { creatorsIn, textsUnder } from '../../../shared/metadata/elements.ts';
import type { Template } from '../../../shared/metadata/template.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { formatMoment } from '../../ui/format.ts';
import { KINDS } from '../catalog/words.ts';

export interface Column {
  id: string;
  heading: string;
  texts(hit: Hit): string[];
}

const OWN: Column[] = [
  { id: 'subject', heading: 'Subject', texts: (hit) => textsUnder(hit.elements, 'subject') },
  { id: 'creator', heading: 'Creator', texts: (hit) => creatorsIn(hit.elements) },
  { id: 'creator.code', heading: 'Code', texts: (hit) => hit.elements['creator.code'] ?? [] },
  { id: '#number', heading: 'Number', texts: (hit) => [String(hit.number)] },
  { id: '#kind', heading: 'Kind', texts: (hit) => [KINDS[hit.kind].one] },
  { id: '#captured', heading: 'Captured', texts: (hit) => [formatMoment(hit.timestamp)] },
  { id: '#seed', heading: 'Seed', texts: (hit) => [readableUrl(hit.seed)] },
];

/** Returns every column that can be shown beside the title. */
export function columnsFor({ elements }: Template): Column[] {
  const others = elements.filter(({ name }) => name !== 'title' && !OWN.some(({ id }) => id === name));
  return [
    ...OWN,
    ...others.map(({ name, label }) => ({ id: name, heading: label, texts: (hit: Hit) => hit.elements[name] ?? [] })),
  ];
}
