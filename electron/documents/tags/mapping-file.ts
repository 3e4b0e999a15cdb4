import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readDataFile } from '../../data-file.ts';
import { installedFile } from '../../installation.ts';
import { tagName } from './tags.ts';

const FILE = 'tag-mapping.json';

const rule = z.strictObject({
  /** The tags to read, with the best first. */
  tags: z.array(z.string().transform(tagName)),
  /** Takes one value, every value of the best tag that has any, or every value of every tag. */
  take: z.enum(['one', 'best', 'all']).default('best'),
  /** A value is split at the first of these that it holds. */
  split: z.array(z.string().min(1)).default([]),
  kind: z.enum(['text', 'title', 'name', 'date', 'language']).default('text'),
  /** An earlier element, whose values are not repeated in this one. */
  except: z.string().optional(),
});
const mapping = z.record(z.string().regex(/^[a-z][\w.-]*$/i), rule);

export type Rule = z.infer<typeof rule>;
export type Mapping = z.infer<typeof mapping>;

/** Loads the built-in mapping. A mapping file in `folder` replaces the elements that it names. */
export function loadMapping(folder: string | undefined): Mapping {
  const own = folder && join(folder, FILE);
  const read = (path: string) => readDataFile(path, mapping);
  return { ...read(installedFile('resources', FILE)), ...(own && existsSync(own) ? read(own) : {}) };
}
