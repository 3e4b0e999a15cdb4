// Writes the part of Spring's XML that a Heritrix job needs. It is indented because operators edit it.
import { type Attributes, element, startTag } from '../formats/xml.ts';

export interface Bean {
  lines: string[];
}

type Plain = string | number;
export type Value = Plain | Bean | (string | Bean)[] | Map<string, Value>;

function nested(name: string, attributes: Attributes, lines: string[]): string[] {
  const start = startTag(name, attributes);
  return lines.length === 0 ? [start.replace(/>$/, '/>')] : [start, ...lines.map((line) => `  ${line}`), `</${name}>`];
}

function linesOf(value: Exclude<Value, number>): string[] {
  if (typeof value === 'string') return [element('value', {}, value).xml];
  if (Array.isArray(value)) return nested('list', {}, value.flatMap(linesOf));
  if (!(value instanceof Map)) return value.lines;
  const entries = [...value].flatMap(([key, held]) => holding('entry', { key }, held));
  return nested('map', {}, entries);
}

function holding(name: string, attributes: Attributes, value: Value): string[] {
  return typeof value === 'object'
    ? nested(name, attributes, linesOf(value))
    : nested(name, { ...attributes, value }, []);
}

/** `type` is a class under `org.archive`. A property that is undefined keeps its default. */
export function bean(type: string, properties: Record<string, Value | undefined> = {}, attributes?: Attributes): Bean {
  const lines = Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : holding('property', { name }, value),
  );
  return { lines: nested('bean', { ...attributes, class: `org.archive.${type}` }, lines) };
}
