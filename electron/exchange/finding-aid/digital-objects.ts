// Writes the sheet that ArchivesSpace takes under "Load via Spreadsheet", for the components of our finding aid.
import { stringify } from 'csv-stringify/sync';
import { isoDay } from '../../../shared/url/timestamp.ts';
import { CSV_FOR_SPREADSHEETS } from '../../spreadsheet/formulas.ts';
import type { Task } from '../../task.ts';
import type { Selection } from '../export/selection.ts';
import { writeSingleFile } from '../export/single-file.ts';
import { strictUri } from '../formats/uri.ts';
import { type Component, componentsOf, eadIdOf } from './components.ts';

/** The importer finds the row of codes by this cell, and passes over the row below it. */
const CODES_ROW = 'ArchivesSpace digital object import field codes';

const daysOf = ({ site }: Component) => [...new Set([site.first.time, site.latest.time].map(isoDay))];

export function writeDigitalObjects(selection: Selection, path: string, task: Task): Promise<void> {
  // A restricted site may have been included by name.
  const mayPublish = ({ site }: Component) => (selection.catalog.access.allowsSeed(site.url) ? 'TRUE' : 'FALSE');
  const columns: [code: string, label: string, value: (component: Component) => string | undefined][] = [
    [CODES_ROW, 'Field Name', () => ''],
    ['ead', 'EAD ID', () => eadIdOf(selection)],
    ['ao_ref_id', 'Ref ID of the component', ({ id }) => id],
    ['digital_object_id', 'ID', ({ id }) => `${eadIdOf(selection)}-${id}`],
    ['digital_object_title', 'Title', ({ site }) => site.title],
    ['digital_object_publish', 'Publish', mayPublish],
    ['digital_object_type', 'Type', () => 'mixed_materials'],
    ['dates_label', 'Label of the dates', () => 'creation'],
    ['begin', 'First capture', (component) => daysOf(component)[0]],
    ['end', 'Latest capture', (component) => daysOf(component)[1]],
    ['date_type', 'Type of the dates', (component) => (daysOf(component).length > 1 ? 'inclusive' : 'single')],
    ['nonrep_file_uri', 'Link', ({ link, site }) => link ?? strictUri(site.url)],
    ['nonrep_publish', 'Publish the link', mayPublish],
    ['nonrep_xlink_actuate_attribute', 'Actuate', () => 'onRequest'],
    ['nonrep_xlink_show_attribute', 'Show', () => 'new'],
    ['nonrep_caption', 'Caption', ({ link, site }) => `${link ? 'Archived copy' : 'Original address'} of ${site.url}`],
  ];
  const rows = componentsOf(selection).map((component) => columns.map(([, , value]) => value(component)));
  const table = [columns.map(([code]) => code), columns.map(([, label]) => label), ...rows];
  return writeSingleFile(path, [stringify(table, { ...CSV_FOR_SPREADSHEETS, bom: false })], task);
}
