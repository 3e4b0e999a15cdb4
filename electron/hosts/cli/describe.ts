import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { codeOf, messageOf, Problem } from '../../../shared/problem.ts';
import { layoutOf } from '../../archive/layout.ts';
import { Describer } from '../../documents/describer.ts';
import { bytesWanted, type Description, type Source } from '../../documents/description.ts';
import { collect } from '../../warc/content-coding.ts';
import { printable, printLine } from './terminal/output.ts';

const SHOWN_CHARACTERS = 300;

async function sourceAt(path: string): Promise<Source> {
  try {
    const { size } = await stat(path);
    // A pipe has no size.
    const bytes = await collect(createReadStream(path), bytesWanted(undefined, size || Infinity));
    return { name: basename(path), size: size || bytes.length, bytes };
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new Problem(`There is no file ${path}. Check its name.`);
    if (codeOf(error) === 'EISDIR') throw new Problem(`${path} is a folder. Name one file in it.`);
    throw new Problem(`${path} cannot be read (${codeOf(error) ?? messageOf(error)}). Check its permissions.`);
  }
}

function rowsOf({ mime, elements, pages, width, height, technical, thin, text }: Description): [string, string][] {
  const facts = {
    Type: mime,
    Pages: pages?.toString(),
    Size: width && height ? `${width} × ${height} pixels` : undefined,
    ...technical,
    Note: thin,
    Begins: text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text,
  };
  return [
    ...Object.entries(elements).map(([name, values]): [string, string] => [name, values.join('; ')]),
    ...Object.entries(facts).filter((row): row is [string, string] => Boolean(row[1])),
  ];
}

export async function describe(path: string, options: { archive?: string; json?: boolean }): Promise<void> {
  const describer = new Describer(options.archive && layoutOf(options.archive).catalog);
  const description = await describer.describe(await sourceAt(path));
  await describer.close();
  if (options.json) {
    const { mime, elements, pages = null, width = null, height = null, webPage: _webPage, ...rest } = description;
    const [title = null] = elements.title ?? [];
    const creators = elements.creator ?? [];
    return printLine(JSON.stringify({ mime, title, creators, pages, width, height, elements, ...rest }));
  }
  const rows = rowsOf(description);
  const column = Math.max(...rows.map(([label]) => label.length));
  for (const [label, value] of rows) await printLine(printable(`${label.padEnd(column)}  ${value}`));
}
