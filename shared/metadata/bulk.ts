import { z } from 'zod';
import { elementName, MAX_VALUE_LENGTH, normalizeValues } from './elements.ts';

const text = z.string().max(MAX_VALUE_LENGTH).default('');

/** Describes one change to an element of many records. */
export const bulkChange = z.object({
  element: elementName,
  action: z.enum(['add', 'set', 'fill', 'remove', 'replace', 'clear', 'restore']),
  text,
  replacement: text,
});
export type BulkChange = z.infer<typeof bulkChange>;

/** Returns the changed values, or null to restore the drafted ones. */
export function applyBulk({ action, text: typed, replacement }: BulkChange, texts: string[]): string[] | null {
  const wanted = typed.trim();
  switch (action) {
    case 'add':
      return normalizeValues([...texts, wanted]);
    case 'set':
      return normalizeValues([wanted]);
    case 'fill':
      return texts.length > 0 ? texts : normalizeValues([wanted]);
    case 'remove':
      return texts.filter((one) => one.toLowerCase() !== wanted.toLowerCase());
    case 'replace':
      return typed === '' ? texts : normalizeValues(texts.map((one) => one.split(typed).join(replacement)));
    case 'clear':
      return [];
    case 'restore':
      return null;
  }
}

/** Returns the texts that a change states outright. They count as entered, also in a record that only inherits them. */
export function statedBy({ action, text }: BulkChange): string[] {
  return action === 'add' || action === 'set' ? normalizeValues([text]) : [];
}
