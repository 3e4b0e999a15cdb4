import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import JSON5 from 'json5';
import { z } from 'zod';
import { messageOf, Problem } from '../shared/problem.ts';

/** JSON5 forgives a last comma and a comment, and names the line of any other fault. It is too slow to try first. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON5.parse(text);
  }
}

/** Parses a data file. People edit these files, so an error says where the fault is. */
export function readDataFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(parseJson(legacyHookDecode(readFileSync(path), 'utf-8')));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const ofSyntax = messageOf(error).replace(/^JSON5: (.*) at (\d+):\d+$/, '$1 in line $2');
    const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : ofSyntax;
    throw new Problem(`${path} cannot be used (${cause}). Mend or remove it.`);
  }
}
