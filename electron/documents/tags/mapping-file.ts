import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { oneLine } from '../../../shared/text.ts';
import { installedFile } from '../../installation.ts';
import { decodeText } from '../../markup/decode.ts';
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

function read(path: string): Mapping {
  try {
    return mapping.parse(JSON.parse(decodeText(readFileSync(path), { isHtml: false }).text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? `${issue.path.join(' > ') || 'the file'}: ${issue.message}` : messageOf(error);
    throw new Problem(
      `${path} cannot be used (${oneLine(cause)}). Correct it, or remove it to use the built-in mapping.`,
    );
  }
}

/** Loads the built-in mapping. A mapping file in `folder` replaces the elements that it names. */
export function loadMapping(folder: string | undefined): Mapping {
  const own = folder && join(folder, FILE);
  return { ...read(installedFile('resources', FILE)), ...(own && existsSync(own) ? read(own) : {}) };
}
