// Parses an OAI-PMH response.
import { isUtf8 } from 'node:buffer';
import { oneLine } from '../../../shared/text.ts';
import { decodeText } from '../../markup/decode.ts';
import { childOf, childrenOf, findIn, parseXml, textOf, type XmlNode } from './xml-tree.ts';

export interface OaiResponse {
  /** The flag is false if the response broke off before its end. */
  isWhole: boolean;
  /** The date is by the repository's clock. */
  date: number | undefined;
  error: { code: string; message: string } | undefined;
  /** The result is the element that is named after the verb. */
  result: XmlNode | undefined;
  /** The resumption token is empty at the end of a list, where some repositories leave it out. */
  token: string;
  listSize: number | undefined;
}

export interface OaiRecord {
  identifier: string;
  isDeleted: boolean;
  metadata: XmlNode | undefined;
}

/** Returns undefined if the content is not OAI-PMH. */
export function parseOaiResponse(content: Buffer, verb: string, contentType?: string): OaiResponse | undefined {
  // The protocol demands UTF-8, and servers often label that as something else.
  const text = isUtf8(content) ? content.toString() : decodeText(content, { isHtml: false, contentType }).text;
  const root = findIn(parseXml(text), 'oai-pmh');
  if (!root) return undefined;
  const error = childOf(root, 'error');
  const result = childOf(root, verb.toLowerCase());
  const token = childOf(result, 'resumptiontoken') ?? childOf(root, 'resumptiontoken');
  const date = textOf(childOf(root, 'responsedate')).replace(/T[\d:.]+$/, '$&Z');
  return {
    isWhole: root.isClosed,
    date: Date.parse(date) || undefined,
    error: error && { code: error.attributes.code ?? 'error', message: oneLine(textOf(error)).slice(0, 200) },
    result,
    token: textOf(token),
    listSize: Math.trunc(Number(token?.attributes.completelistsize)) || undefined,
  };
}

export function recordsOf({ result }: OaiResponse): OaiRecord[] {
  return childrenOf(result, 'record').map((record) => {
    const header = childOf(record, 'header');
    return {
      identifier: textOf(childOf(header, 'identifier')),
      isDeleted: header?.attributes.status === 'deleted',
      metadata: childrenOf(childOf(record, 'metadata'))[0],
    };
  });
}
