import { resolve } from 'node:path';
import { SIGN_WORDS } from '../../../shared/api/publishing.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { sweepFor } from '../../engine/operations/publish.ts';
import { siteFiles } from '../../exchange/publish/preview.ts';
import { startLocalServer } from '../../replay/local-server.ts';
import type { Options } from './definitions/program.ts';
import { reading } from './host.ts';
import { printable, printLine, warn } from './terminal/output.ts';
import { stopRequested } from './terminal/signals.ts';

export function sweepCommand({ archive, json, collection }: Options & { collection?: string[] }): Promise<void> {
  return reading(archive, async (engine) => {
    const swept = await sweepFor(engine, { collections: collection, isAcceptedOnly: false });
    for (const record of swept) {
      const signs = record.signs.map(({ kind, excerpt }) => `${SIGN_WORDS[kind]}: ${excerpt}`);
      await printLine(
        json ? JSON.stringify(record) : `${[record.title, record.url, ...signs].map(printable).join('\n   ')}\n`,
      );
    }
    if (!json) await printLine(`${formatCount(swept.length, 'record')} may hold personal data.`);
  });
}

export async function previewCommand(folder: string, { port, json }: { port: number; json?: boolean }): Promise<void> {
  const server = await startLocalServer(siteFiles(resolve(folder)), port);
  warn(`The site is at ${server.origin}/ until you press Ctrl+C.`);
  if (json) await printLine(JSON.stringify({ address: server.origin }));
  await stopRequested();
  server.close();
}
