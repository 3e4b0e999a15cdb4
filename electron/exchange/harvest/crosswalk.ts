// Maps simple or qualified Dublin Core, and another Stillweb's Goddard Core, to the catalog's elements.
import { elementName, type ElementTexts, MAX_VALUE_LENGTH, MAX_VALUES } from '../../../shared/metadata/elements.ts';
import { isWebUrl, withoutPassword } from '../../../shared/url/address.ts';
import { GODDARD_ELEMENTS } from '../formats/goddard-core.ts';
import { childrenOf, textOf, type XmlNode } from './xml-tree.ts';

/** With their markup, the values of one record stay well below what the catalog reads of it. */
const MAX_RECORD_CHARACTERS = 1_000_000;
const MIME = /^(?:application|audio|image|text|video|model)\/[\w.+-]+(?=;|$)/i;

const NAMES = new Map([
  ...Array.from(GODDARD_ELEMENTS, (name) => [name.toLowerCase(), name] as const),
  ...Object.entries({
    abstract: 'description',
    alternative: 'title.alternate',
    author: 'creator',
    coverage: 'coverage',
    created: 'date.created',
    date: 'date.created',
    extent: 'format.extent',
    format: 'format.medium',
    issued: 'date.created',
    license: 'rights',
    medium: 'format.medium',
    publisher: 'publisher.organization',
    relation: 'relation',
    spatial: 'coverage.spatial',
    temporal: 'coverage.chronology',
    type: 'type.information',
  }),
]);

function nameOf({ name, attributes }: XmlNode): string | undefined {
  if (name !== 'local') return NAMES.get(name);
  const local = elementName.safeParse(attributes.name).data;
  // Access and review are for this archive's own people to set.
  return local?.startsWith('admin.') ? undefined : local;
}

/** Line breaks are kept, since they separate the paragraphs of an abstract. */
function tidy(text: string): string {
  return text.replace(/[\0-\t\v- \x7f-\x9f]+/g, ' ').trim();
}

/** An element that is not known may wrap ones that are. */
function* valuesIn(node: XmlNode): Generator<[name: string, text: string]> {
  for (const child of childrenOf(node)) {
    const name = nameOf(child);
    if (name) yield [name, tidy(textOf(child))];
    else yield* valuesIn(child);
  }
}

/** Prefers plain dates. A timestamp usually says when the repository received the item, which nobody searches by. */
function withoutTimestamps(dates: string[]): string[] {
  const own = dates.filter((date) => !/^\d{4}-\d\d-\d\dT/.test(date));
  return own.length > 0 ? own : dates;
}

export function crosswalk(metadata: XmlNode): { elements: ElementTexts; url?: string; mime?: string } {
  const values = new Map<string, Set<string>>();
  let size = 0;
  for (const [name, whole] of valuesIn(metadata)) {
    const text = whole.slice(0, MAX_VALUE_LENGTH);
    const texts = values.get(name) ?? new Set();
    if (!text || texts.size >= MAX_VALUES) continue;
    size += name.length + text.length;
    if (size > MAX_RECORD_CHARACTERS) break;
    values.set(name, texts.add(text));
  }
  const elements = Object.fromEntries(Array.from(values, ([name, texts]) => [name, [...texts]]));
  if (elements['date.created']) elements['date.created'] = withoutTimestamps(elements['date.created']);
  const link = elements.identifier?.map((text) => URL.parse(text)).find((url) => url && isWebUrl(url));
  const mime = elements['format.medium']?.map((text) => text.match(MIME)?.[0]).find(Boolean);
  return { elements, url: link ? withoutPassword(link.href) : undefined, mime: mime?.toLowerCase() };
}
