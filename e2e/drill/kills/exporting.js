import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';

const zipWith = (entry) => (path) => assert(unzipSync(readFileSync(path))[entry], `${path} lacks ${entry}.`);
const xml = (path) => new SaxesParser().write(readFileSync(path, 'utf8')).close();

function bag(path) {
  for (const manifest of ['manifest-sha256.txt', 'tagmanifest-sha256.txt'])
    for (const [, digest, name] of readFileSync(join(path, manifest), 'utf8').matchAll(/^(\w+) +(.+)$/gm))
      assert.equal(hash('sha256', readFileSync(join(path, name))), digest, `${name} is not as ${manifest} says.`);
}

function warcs(path) {
  const names = readdirSync(path, { recursive: true });
  for (const name of names.filter((one) => one.endsWith('.warc.gz'))) gunzipSync(readFileSync(join(path, name)));
  for (const end of ['.warc.gz', '.cdxj', '.cdx'])
    assert(
      names.some((name) => name.endsWith(end)),
      `${path} has no ${end} file.`,
    );
}

/** Each throws for an export that is not whole. None uses the engine's readers. */
const WHOLE = {
  wacz: zipWith('datapackage.json'),
  handover: zipWith('stillweb/hand-over.json'),
  xlsx: zipWith('xl/workbook.xml'),
  csv: (path, records) => assert.equal(parse(readFileSync(path), { bom: true }).length, records + 1),
  bagit: bag,
  warc: warcs,
  mods: xml,
  marcxml: xml,
};

export const isDraft = (name) => name.endsWith('.part');

export async function exportAll({ chance, exports: folder }, engine) {
  const format = chance.pick(Object.keys(WHOLE));
  const { total } = await engine.call('search.find', { limit: 0, isUnfolded: true });
  const named = () => readdirSync(folder).filter((name) => !isDraft(name));
  const checkNamed = () => named().map((name) => WHOLE[format](join(folder, name), total));
  for (const name of named()) rmSync(join(folder, name), { recursive: true });
  return {
    variety: format,
    run: (now) =>
      now.call('exports.write', { format, choice: {}, to: { folder, name: `Export ${chance.below(100)}` } }),
    afterKill: checkNamed,
    check() {
      assert(checkNamed().length > 0, 'The export is not there.');
      assert.deepEqual(readdirSync(folder).filter(isDraft), [], 'The draft of a killed export is still there.');
    },
  };
}
