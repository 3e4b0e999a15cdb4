import { readMarkup } from '../../markup/markup.ts';
import type { Tags } from '../tags/tags.ts';

type Node = Record<string, unknown>;

/** A page mentions things of these types beside its own subject. */
const ASIDES = /Organization|Corporation|Person|WebSite|List|Navigation|ImageObject|Action|Brand/;

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null;
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const typeOf = (node: Node) =>
  listOf(node['@type'])
    .filter((type) => typeof type === 'string')
    .join();

function nodesIn(script: string): Node[] {
  try {
    // Publishing systems wrap the JSON for old browsers, and leave line breaks in its strings.
    const json = script.replace(/(?:\/\/|\/\*)? ?(?:<!\[CDATA\[|\]\]>)(?: ?\*\/)?|^\s*<!--|-->\s*$/g, '');
    const tops = listOf(JSON.parse(json.replace(/[\r\n\t]/g, ' '))).filter(isNode);
    const nodes = tops.flatMap((top) => listOf(top['@graph'] ?? top)).filter(isNode);
    return [...nodes, ...nodes.map((node) => node.mainEntity).filter(isNode)];
  } catch {
    return [];
  }
}

function withoutMarkup(html: string): string {
  let text = '';
  readMarkup(html.slice(0, 10_000), false, { open() {}, close() {}, text: (part) => (text += part) });
  return text;
}

function wordsFor(value: unknown, byId: Map<unknown, Node>): string | undefined {
  if (typeof value === 'number') return String(value);
  const named = isNode(value) && !value.name ? (byId.get(value['@id']) ?? value) : (byId.get(value) ?? value);
  if (!isNode(named)) return typeof named === 'string' ? named : undefined;
  const person = [named.givenName, named.familyName].filter((part) => typeof part === 'string').join(' ');
  const choices = [named.name, person, named['@value'], named.value, named.audienceType, named.url, named['@id']];
  return choices.find((choice): choice is string => typeof choice === 'string' && choice !== '');
}

/** Adds each property of the page's subject as `ld.PROPERTY`. An article's come before its page's. */
export function addJsonLd(tags: Tags, scripts: string[]): void {
  const nodes = scripts.flatMap(nodesIn);
  const byId = new Map(
    nodes.filter((node) => node['@id'] && (node.name ?? node.familyName)).map((node) => [node['@id'], node]),
  );
  const subjects = nodes.filter((node) => !ASIDES.test(typeOf(node)));
  const work = subjects.find((node) => node.headline) ?? subjects.find((node) => !typeOf(node).endsWith('Page'));
  const page = subjects.find((node) => typeOf(node).endsWith('Page'));
  for (const [property, values] of Object.entries({ ...page, ...work })) {
    for (const value of listOf(values)) tags.add(`ld.${property}`, withoutMarkup(wordsFor(value, byId) ?? ''));
  }
}
