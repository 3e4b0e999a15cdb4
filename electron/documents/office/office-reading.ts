import type { Package } from '../../office-zip/package.ts';
import type { Reading, TextBuffer } from '../reading.ts';
import type { Tags } from '../tags/tags.ts';

const MAX_TITLE_CHARACTERS = 200;

/** Builds the reading of any office file. Its first paragraph is the printed title, if it can be one. */
export function officeReading(
  tags: Tags,
  buffer: TextBuffer,
  options: { isSheet?: boolean; pages?: number } = {},
): Reading {
  const text = buffer.text
    .replace(/[^\S\n]+/g, ' ')
    .replace(/ ?\n\s*/g, '\n')
    .trim();
  const [first = ''] = text.split('\n', 1);
  if (!options.isSheet && first.length <= MAX_TITLE_CHARACTERS && /\p{L}{2}/u.test(first) && !/[.,]$/.test(first)) {
    tags.add('printed.title', first);
  }
  const stored = Number(tags.get('office.pages')[0] ?? tags.get('office.slides')[0]);
  return {
    tags,
    text,
    isTextCut: buffer.isFull,
    pages: options.pages || (Number.isInteger(stored) && stored > 0 ? stored : undefined),
    technical: {
      'Made with': tags.get('office.application')[0],
      'Last saved by': tags.get('office.lastmodifiedby')[0],
    },
  };
}

/** Adds the text of each element of a part as `office.NAME`, or under the name that `renamed` gives it. */
export function addProperties(tags: Tags, zip: Package, part: string, renamed: Map<string, string>): void {
  let text = '';
  zip.walk(part, {
    open: () => (text = ''),
    close(tag) {
      tags.add(`office.${renamed.get(tag) ?? tag}`, text);
      text = '';
    },
    text: (more) => (text += more),
  });
}
