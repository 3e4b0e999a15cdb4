import { MAX_VALUES } from '../../../shared/metadata/elements.ts';
import { oneLine } from '../../../shared/text.ts';

const MAX_TAGS = 2000;
const MAX_VALUE_CHARACTERS = 5000;

/** Gives one spelling to `DC.Title`, `dc:title` and `DCTERMS.title`, or `content-owner` and `Content_Owner`. */
export function tagName(name: string): string {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s:._-]+/g, '.')
    .replace(/^(?:dcterms|dct|dc\.terms)\./, 'dc.');
}

/** Holds a file's embedded metadata, under the file's own names. */
export class Tags {
  readonly #values = new Map<string, string[]>();

  add(name: string, value: string | undefined): void {
    const text = value && oneLine(value.slice(0, MAX_VALUE_CHARACTERS));
    if (!text) return;
    const key = tagName(name);
    const values = this.#values.get(key);
    if (!values && this.#values.size < MAX_TAGS) this.#values.set(key, [text]);
    else if (values && values.length < MAX_VALUES) values.push(text);
  }

  /** Returns a tag's values. `name` must be spelled as `tagName` returns it. */
  get(name: string): string[] {
    return this.#values.get(name) ?? [];
  }
}
