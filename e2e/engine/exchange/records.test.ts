import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { beforeAll, expect, test } from 'vitest';
import { undo } from '../../../electron/catalog/editing/editor.ts';
import { mergeHistories } from '../../../electron/catalog/editing/merge-history.ts';
import { addObject } from '../../../electron/catalog/local-files.ts';
import { importRecordSheet } from '../../../electron/catalog/sheet/read-records.ts';
import { formatNamed, runExport } from '../../../electron/exchange/export/export.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { openHandOver } from '../../../electron/exchange/hand-over/open.ts';
import { writeChanges } from '../../../electron/exchange/hand-over/write.ts';
import { importFiles } from '../../../electron/exchange/import/import-files.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { plainElements } from '../../../shared/metadata/elements.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { capture } from '../../harness/capture.ts';
import { withCatalog } from '../../harness/catalog.ts';
import { png } from '../../harness/files.ts';
import { response, saved } from '../../harness/foreign.ts';
import { labSite } from '../../harness/lab-site.ts';
import { copyOf, scratch } from '../../harness/scratch.ts';

const WIND = '/missions/wind.html';
const AWKWARD = {
  title: ['=SUM(A1) "quoted"; a|b'],
  description: ['First line\nsecond, with || two bars', 'é'.repeat(30_000), '観'.repeat(9000)],
  'creator.code': ['007'],
  'date.created': ['2004-06-30'],
  'subject.uncontrolled': [],
  'local.shelf': ["'12 _x0041_"],
  'admin.reviewed': ['yes'],
};
let site;
let captured;

beforeAll(async () => {
  site = await labSite();
  captured = (await capture(site.url, { maxFileBytes: 200_000 })).folder;
});

async function exported(catalog, format, choice = {}) {
  const path = join(scratch(), `out${formatNamed(format).extension}`);
  await runExport(new Selection(catalog, choice), formatNamed(format), path, UNWATCHED);
  return path;
}

async function changesOf(catalog) {
  const path = join(scratch(), 'back.stillweb-changes');
  await writeChanges(catalog, path);
  return path;
}

const importSheet = (catalog, path) => importRecordSheet(catalog, path, readFileSync(path), UNWATCHED);

test.each(['csv', 'xlsx'])('records go out as %s and come into another archive without loss', (format) =>
  withCatalog(copyOf(captured), async (one) => {
    await one.edit(WIND, AWKWARD);
    const path = await exported(one.catalog, format);
    expect(await importSheet(one.catalog, path)).toMatchObject({ records: 0, chosen: 8, notes: [] });
    await withCatalog(copyOf(captured), async (other) => {
      expect(await importSheet(other.catalog, path)).toMatchObject({ records: 1, notes: [] });
      expect(other.at(WIND)).toMatchObject({ elements: one.at(WIND).elements, isReviewed: true });
      expect(other.values(WIND)['subject.uncontrolled']).toBeUndefined();
    });
  }),
);

test('a sheet from Excel changes only the cells that a person changed, and names its bad rows', () =>
  withCatalog(copyOf(captured), async ({ catalog, edit, values }) => {
    await edit(WIND, { 'creator.code': ['007'], 'date.created': ['2004-06-30'], rights: ['Old'] });
    const path = await exported(catalog, 'csv');
    await edit(WIND, { rights: ['New'], audience: ['Teachers'] });
    const rows = parse(readFileSync(path), { bom: true, columns: true });
    Object.assign(
      rows.find((row) => row.Address.endsWith(WIND)),
      { 'creator.code': '7', 'date.created': '30.06.2004', subject: 'One||Two' },
    );
    rows[0].Access = 'whenever';
    rows.push({ ID: 'feed', Address: 'https://example.org/none', title: 'Lost' });
    const sheet = stringify(
      rows.map((row) => ({ ...row, Remarks: 'x' })),
      { header: true, delimiter: ';' },
    );
    writeFileSync(path, `Our records\n\n${sheet.replace('subject;', 'SUBJECT;')}`);

    const { records, notes } = await importSheet(catalog, path);
    expect(records).toBe(1);
    expect(notes).toEqual([
      expect.stringMatching(/“Remarks”, is no element/),
      expect.stringMatching(/^Row 4: “whenever”/),
      expect.stringMatching(/^Row 12: .*no record/),
    ]);
    expect(values(WIND)).toMatchObject({
      'creator.code': ['007'],
      'date.created': ['2004-06-30'],
      subject: ['One', 'Two'],
      rights: ['New'],
      audience: ['Teachers'],
    });
  }));

test('a hand-over shows the colleague the same records, and their changes merge field by field', () =>
  withCatalog(copyOf(captured), async (owner) => {
    const photo = join(scratch(), 'photo.png');
    writeFileSync(photo, png(200, 100));
    const { id } = await addObject(owner.workspace, photo);
    owner.workspace.changeSeeds(
      [],
      [{ ...blankRow(site.url), columns: { notes: 'Ask about rights' }, settings: { repeat: 'daily' } }],
    );
    await owner.edit(WIND, { subject: ['Shared'] });
    const records = [id, ...[WIND, '/files/calibration.pdf', '/files/film.mp4'].map((path) => site.origin + path)];
    const handOver = await exported(owner.catalog, 'handover', { records });
    const shown = ({ number, elements, kind }) => ({ number, kind, values: plainElements(elements) });
    const laptop = scratch();

    await withCatalog(laptop, async (colleague) => {
      const opened = await openHandOver(colleague.workspace, handOver, UNWATCHED);
      expect(opened).toMatchObject({ unknown: 0, conflicts: [], warnings: [] });
      expect(opened.received).toHaveLength(4);
      expect(colleague.workspace.seeds.list()).toMatchObject([{ columns: { notes: 'Ask about rights' } }]);
      expect(colleague.workspace.seeds.list()[0].settings).toEqual({});
      expect([...colleague.catalog.archive.captures.onTheWeb()].map(({ url }) => url)).toContain(`${site.url}site.css`);
      const size = statSync(join(laptop, 'journal.jsonl')).size;
      await openHandOver(colleague.workspace, handOver, UNWATCHED);
      expect(statSync(join(laptop, 'journal.jsonl')).size).toBe(size);
    });
    rmSync(join(laptop, 'cache'), { recursive: true });

    await withCatalog(laptop, async (colleague) => {
      for (const name of records) {
        const record = owner.catalog.records.byId(name) ?? owner.catalog.records.byUrl(name);
        expect(shown(colleague.catalog.records.byId(record.id))).toEqual(shown(record));
      }
      await colleague.edit(WIND, {
        title: ['Their title'],
        subject: ['Shared', 'Theirs'],
        rights: ['CC0'],
        audience: ['All'],
      });
      await owner.edit(WIND, { title: ['My title'], subject: ['Mine'], audience: ['All'], source: ['A box'] });
      const back = await changesOf(colleague.catalog);

      const { conflicts, step } = await openHandOver(owner.workspace, back, UNWATCHED);
      expect(conflicts).toMatchObject([{ base: ['Wind orbiter'], mine: ['My title'], theirs: ['Their title'] }]);
      const merged = { subject: ['Mine', 'Theirs'], rights: ['CC0'], audience: ['All'], source: ['A box'] };
      expect(owner.values(WIND)).toMatchObject({ ...merged, title: ['My title'] });
      const undone = await undo(owner.catalog, step);
      expect([owner.values(WIND).subject, owner.values(WIND).rights]).toEqual([['Mine'], undefined]);
      await undo(owner.catalog, undone.step);

      await mergeHistories(owner.catalog, [{ field: conflicts[0].field, keep: 'mine' }], UNWATCHED);
      const journal = readFileSync(owner.catalog.archive.journal.path);
      expect(await openHandOver(owner.workspace, back, UNWATCHED)).toMatchObject({ records: 0, conflicts: [] });
      expect(readFileSync(owner.catalog.archive.journal.path)).toEqual(journal);

      const again = await openHandOver(
        colleague.workspace,
        await exported(owner.catalog, 'handover', { records }),
        UNWATCHED,
      );
      expect(again.conflicts).toEqual([]);
      expect(colleague.values(WIND)).toMatchObject({ ...merged, title: ['My title'] });
    });
  }));

test('changes to what only came along go back too, and those to the colleague’s own records do not', () =>
  withCatalog(copyOf(captured), async (owner) => {
    const PICTURE = '/media/orbiter.png';
    const handOver = await exported(owner.catalog, 'handover', { records: [site.origin + WIND] });
    const path = join(scratch(), 'back.stillweb-changes');
    await withCatalog(scratch(), async (colleague) => {
      const takeIn = async (address) => {
        const picture = response(site.origin + address, png(320, 200), { 'Content-Type': 'image/png' });
        await importFiles(colleague.catalog, [saved('own.warc', picture)], UNWATCHED);
        await colleague.catalog.catchUp();
      };
      await openHandOver(colleague.workspace, handOver, UNWATCHED);
      await takeIn('/private.png');
      await colleague.edit('/private.png', { title: ['Private'] });
      await colleague.edit(WIND, { rights: ['CC0'] });
      await colleague.edit(PICTURE, { title: ['The orbiter'], 'admin.access': ['restricted'] });
      expect(await writeChanges(colleague.catalog, path)).toEqual({ records: 2, withheld: 0, own: 1 });
      expect(readFileSync(path, 'utf8')).not.toContain('Private');
      expect(await openHandOver(owner.workspace, path, UNWATCHED)).toMatchObject({ records: 2, conflicts: [] });
      expect(owner.values(PICTURE).title).toEqual(['The orbiter']);

      // With a capture of their own, the restricted record is the colleague's too.
      await takeIn(PICTURE);
      expect(await writeChanges(colleague.catalog, path)).toEqual({ records: 1, withheld: 1, own: 1 });
    });
  }));

test('a hand-over brings its pictures as they were finished, and a later one its template', () =>
  withCatalog(copyOf(captured), async (owner) => {
    const PICTURE = '/media/orbiter.png';
    await owner.edit(PICTURE, { title: ['The orbiter'], 'admin.reviewed': ['yes'] });
    async function handOver(label, term) {
      const elements = [{ name: 'subject', label, isMandatory: true, vocabulary: 'terms' }];
      owner.catalog.templates.save('templates', 'ours', { name: 'Ours', elements });
      owner.catalog.templates.save('vocabularies', 'terms', { name: 'Terms', terms: [{ label: term }] });
      owner.catalog.templates.saveSettings({ template: 'ours', mandatory: {}, vocabularies: {} });
      return exported(owner.catalog, 'handover', { records: [site.origin + WIND] });
    }
    const [earlier, later] = [await handOver('Topic', 'Sun'), await handOver('Theme', 'Moon')];
    async function inUseAfter(path, { workspace, catalog: { templates } }) {
      await openHandOver(workspace, path, UNWATCHED);
      const [{ label, vocabulary }] = templates.current().elements;
      return [label, templates.vocabulary(vocabulary)?.terms[0].label];
    }
    await withCatalog(scratch(), async (colleague) => {
      expect(await inUseAfter(earlier, colleague)).toEqual(['Topic', 'Sun']);
      expect(colleague.at(PICTURE)).toMatchObject({ isReviewed: true, elements: owner.at(PICTURE).elements });
      expect(await inUseAfter(later, colleague)).toEqual(['Theme', 'Moon']);
      expect(await inUseAfter(earlier, colleague)).toEqual(['Theme', 'Moon']);
    });
    // An archive with records of its own stays with the template that it chose.
    expect(await inUseAfter(earlier, owner)).toEqual(['Theme', 'Moon']);
  }));

test('a restricted record goes only by name, stays restricted there, and is not opened from afar', () =>
  withCatalog(copyOf(captured), async (owner) => {
    await owner.edit('/missions/', { 'admin.access': ['restricted'] });
    const records = [site.origin + WIND];
    await expect(exported(owner.catalog, 'handover', { records })).rejects.toThrow(/restricted/);
    const handOver = await exported(owner.catalog, 'handover', { records, include: records });
    await withCatalog(scratch(), async (colleague) => {
      await openHandOver(colleague.workspace, handOver, UNWATCHED);
      expect(colleague.all().map((record) => colleague.catalog.access.allowsRecord(record))).toEqual([false, false]);
      await colleague.edit(WIND, { 'admin.access': ['open'] });
      const { conflicts } = await openHandOver(owner.workspace, await changesOf(colleague.catalog), UNWATCHED);
      expect(conflicts).toMatchObject([{ theirs: ['Open'] }]);
      expect(owner.catalog.access.allowsRecord(owner.at(WIND))).toBe(false);
    });
  }));

test('a file that is no hand-over is refused with its cause', () =>
  withCatalog(copyOf(captured), async ({ workspace, catalog }) => {
    const whole = readFileSync(await exported(catalog, 'handover'));
    const path = join(scratch(), 'given.stillweb');
    for (const [content, cause] of [
      [whole.subarray(0, whole.length / 2), /no whole hand-over/],
      [readFileSync(await exported(catalog, 'wacz')), /import it under Add/],
      ['{"format": 99}', /newer Stillweb/],
      ['{"format": 1, "archive": "A", "fields": [{"record": "../x"}]}', /damaged \(at fields\.0\.record\)/],
    ]) {
      writeFileSync(path, content);
      await expect(openHandOver(workspace, path, UNWATCHED)).rejects.toThrow(cause);
    }
  }));

test('what Excel respells is no change, even to a value that has changed since, and an overruled edit is told', () =>
  withCatalog(copyOf(captured), async ({ catalog, edit, values }) => {
    const kept = { relation: ['9780306406157'], 'date.created': ['2004-06'], coverage: ['true'] };
    await edit(WIND, { ...kept, 'creator.code': ['007'], source: ['12345678901234567890'], rights: ['Old'] });
    const path = await exported(catalog, 'csv');
    await edit(WIND, { 'creator.code': ['008'], rights: ['From the form'] });
    const rows = parse(readFileSync(path), { bom: true, columns: true });
    Object.assign(
      rows.find((row) => row.Address.endsWith(WIND)),
      { relation: '9.78031E+12', 'date.created': 'Jun-04', coverage: 'TRUE', 'creator.code': '7' },
      { source: '12345678901234567891', rights: 'From the sheet' },
    );
    writeFileSync(path, stringify(rows, { header: true }));
    const { notes } = await importSheet(catalog, path);
    expect(values(WIND)).toMatchObject({ ...kept, 'creator.code': ['008'], source: ['12345678901234567891'] });
    expect(values(WIND).rights).toEqual(['From the sheet']);
    expect(notes).toEqual([expect.stringMatching(/rights had been changed here since the export/)]);
  }));
