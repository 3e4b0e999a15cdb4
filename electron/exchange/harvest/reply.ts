// Reads an OAI-PMH reply.
import { isUtf8 } from 'node:buffer';
import { oneLine } from '../../../shared/text.ts';
import { decodeText } from '../../markup/decode.ts';
import { childOf, childrenOf, findIn, parseXml, textOf, type XmlNode } from './xml-tree.ts';

export interface OaiResponse {
  /** False if it broke off before its end. */
  isWhole: boolean;
  /** By the repository's clock. */
  date: number | undefined;
  error: { code: string; message: string } | undefined;
  /** The element that is named after the verb. */
  answer: XmlNode | undefined;
  /** Empty at the end of a list. Some repositories leave the element out there. */
  token: string;
  listSize: number | undefined;
}

export interface OaiRecord {
  identifier: string;
  isDeleted: boolean;
  metadata: XmlNode | undefined;
}

/** Nothing if it is not OAI-PMH. */
export function readReply(content: Buffer, verb: string, contentType?: string): OaiResponse | undefined {
  // The protocol demands UTF-8, and servers often label that as something else.
  const text = isUtf8(content) ? content.toString() : decodeText(content, { isHtml: false, contentType }).text;
  const root = findIn(parseXml(text), 'oai-pmh');
  if (!root) return undefined;
  const error = childOf(root, 'error');
  const answer = childOf(root, verb.toLowerCase());
  const token = childOf(answer, 'resumptiontoken') ?? childOf(root, 'resumptiontoken');
  const date = textOf(childOf(root, 'responsedate')).replace(/T[\d:.]+$/, '$&Z');
  return {
    isWhole: root.isClosed,
    date: Date.parse(date) || undefined,
    error: error && { code: error.attributes.code ?? 'error', message: oneLine(textOf(error)).slice(0, 200) },
    answer,
    token: textOf(token),
    listSize: Math.trunc(Number(token?.attributes.completelistsize)) || undefined,
  };
}

export function recordsOf({ answer }: OaiResponse): OaiRecord[] {
  return childrenOf(answer, 'record').map((record) => {
    const header = childOf(record, 'header');
    return {
      identifier: textOf(childOf(header, 'identifier')),
      isDeleted: header?.attributes.status === 'deleted',
      metadata: childrenOf(childOf(record, 'metadata'))[0],
    };
  });
}
