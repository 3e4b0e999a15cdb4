import { accessAddressOf, saveAccessAddress } from '../../exchange/access-address.ts';
import type { Options } from './definitions/program.ts';
import { reading, writing } from './host.ts';
import { printable, printLine } from './terminal/output.ts';

/** Prints the access address, after saving `given` if there is one. */
export async function accessAddressCommand(given: string | undefined, { archive: folder, json }: Options) {
  const address =
    given === undefined
      ? await reading(folder, async ({ archive }) => accessAddressOf(archive))
      : await writing(folder, ({ archive }) => saveAccessAddress(archive, given), { catalogs: false });
  await printLine(json ? JSON.stringify({ address }) : printable(address || 'This archive has no access address.'));
}
