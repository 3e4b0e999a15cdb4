// Writes XML in which text stays text: a string is always escaped, and only `Markup` is taken as it is.

export interface Markup {
  readonly xml: string;
}
/** False, null and undefined write nothing. */
export type Content = Markup | string | number | false | null | undefined | Content[];
export type Attributes = Record<string, string | number | undefined>;

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** XML 1.0 cannot hold these characters, even as escapes. */
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const PLAIN = /^[ !#-%'-;=?-~]*$/;

function escaped(text: string, special: RegExp): string {
  if (PLAIN.test(text)) return text;
  return text.replace(FORBIDDEN, '\ufffd').replace(special, (sign) => ENTITIES[sign] ?? `&#${sign.charCodeAt(0)};`);
}

function written(content: Content): string {
  if (Array.isArray(content)) return content.reduce<string>((all, part) => all + written(part), '');
  if (typeof content === 'string' || typeof content === 'number') return escaped(String(content), /[&<>\r]/g);
  return content ? content.xml : '';
}

export function startTag(name: string, attributes: Attributes): string {
  let tag = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) tag += ` ${key}="${escaped(String(value), /[&<>"\t\n\r]/g)}"`;
  }
  return `${tag}>`;
}

export function element(name: string, attributes: Attributes, ...content: Content[]): Markup {
  return { xml: `${startTag(name, attributes)}${written(content)}</${name}>` };
}

/** Tells a validator where the schema of a namespace is. */
export function schemaLocation(namespace: string, schema: string): Attributes {
  return { 'xmlns:xsi': 'http://www.w3.org/2001/XMLSchema-instance', 'xsi:schemaLocation': `${namespace} ${schema}` };
}
