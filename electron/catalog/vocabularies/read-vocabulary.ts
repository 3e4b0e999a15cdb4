import { parse } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { MAX_TERMS, type Vocabulary } from '../../../shared/metadata/template.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { garbled, openFile } from '../../spreadsheet/open-file.ts';
import { isOneColumn, linesOf, readTermList, type TermList } from './term-list.ts';

const MAX_LABEL_LENGTH = 1000;

async function termsIn(name: string, bytes: Uint8Array): Promise<TermList> {
  const isWorkbook = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  const declared = Buffer.from(bytes.subarray(0, 100))
    .toString('latin1')
    .match(/^<\?xml[^>]*encoding=["']([\w-]+)/)?.[1];
  const text = isWorkbook ? '' : legacyHookDecode(bytes, declared ?? 'utf-8');
  if (text.includes('\ufffd')) throw garbled(name);
  const isXml = /^\s*<(?:\?xml|!|[\w-]*:?RDF\b)/.test(text);
  if (isXml || /\.(?:ttl|nt|n3)$/i.test(name) || /^[ \t]*@?prefix[ \t]+\S*:/im.test(text)) {
    const terms = await (await import('./skos.ts')).readSkos(text, isXml).catch((error: unknown) => {
      throw new Problem(`${name} cannot be read as SKOS (${messageOf(error)}). Export it again as RDF/XML or Turtle.`);
    });
    return { terms, leftOut: [] };
  }
  if (/\.txt$/i.test(name) && !text.includes('\t')) return readTermList(linesOf(text), name);
  const { table } = openFile(name, bytes);
  return readTermList(!isWorkbook && isOneColumn(text, table) ? linesOf(text) : table, name);
}

/** Reads a pick list from a spreadsheet, a plain list or SKOS, and names it after its file. */
export async function readVocabulary(name: string, bytes: Uint8Array): Promise<Vocabulary & Pick<TermList, 'leftOut'>> {
  const tidy = (text = '') => text.normalize().replace(/\s+/g, ' ').trim().slice(0, MAX_LABEL_LENGTH);
  const { terms: all, leftOut } = await termsIn(name, bytes);
  const terms = new Map(all.map(({ label, also }) => [tidy(label), tidy(also) || undefined]));
  terms.delete('');
  if (terms.size === 0)
    throw new Problem(`${name} holds no terms. Give a list with one in each row, or SKOS with prefLabels.`);
  if (terms.size > MAX_TERMS)
    throw new Problem(`${name} has more than ${MAX_TERMS.toLocaleString('en')} terms. Choose a part of it.`);
  return {
    name: parse(name).name.slice(0, 200),
    terms: Array.from(terms, ([label, also]) => ({ label, also })),
    leftOut,
  };
}
