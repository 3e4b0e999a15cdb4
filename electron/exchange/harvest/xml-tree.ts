// Parses XML leniently, since repositories send control characters, bare ampersands and unclosed HTML.
import { readMarkup } from '../../markup/markup.ts';

/** Tags nested deeper than this are dropped, and their text is kept. */
const MAX_DEPTH = 64;

export interface XmlNode {
  /** The name is in lower case and has no prefix. */
  name: string;
  attributes: Partial<Record<string, string>>;
  content: (XmlNode | string)[];
  isClosed: boolean;
}

/** No entity that the document declares is expanded, and nothing is fetched. */
export function parseXml(source: string): XmlNode {
  const document: XmlNode = { name: '', attributes: {}, content: [], isClosed: false };
  const open = [{ tag: '', node: document }];
  const add = (child: XmlNode | string) => open.at(-1)?.node.content.push(child);
  readMarkup(source, true, {
    open(tag, attributes) {
      if (open.length > MAX_DEPTH) return;
      const node = { name: tag.replace(/^.*:/, ''), attributes, content: [], isClosed: false };
      add(node);
      open.push({ tag, node });
    },
    close(tag) {
      const at = open.findLastIndex((one) => one.tag === tag);
      const [closed] = at > 0 ? open.splice(at) : [];
      if (closed) closed.node.isClosed = true;
    },
    text: add,
  });
  return document;
}

export function childrenOf(node: XmlNode | undefined, name?: string): XmlNode[] {
  const elements = node?.content.filter((child) => typeof child !== 'string') ?? [];
  return name === undefined ? elements : elements.filter((child) => child.name === name);
}

export function childOf(node: XmlNode | undefined, name: string): XmlNode | undefined {
  return childrenOf(node, name)[0];
}

/** Returns the element of this name that is nearest to the root. */
export function findIn(node: XmlNode, name: string): XmlNode | undefined {
  let found = childOf(node, name);
  for (const child of childrenOf(node)) found ??= findIn(child, name);
  return found;
}

export function textOf(node: XmlNode | undefined): string {
  const parts = node?.content.map((child) => (typeof child === 'string' ? child : ` ${textOf(child)} `));
  return parts?.join('').trim() ?? '';
}
