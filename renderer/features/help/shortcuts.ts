import { COMMANDS } from '../../../shared/api/window.ts';

/** Groups the shortcuts by where they work. Each entry is an action followed by its keys. */
export const SHORTCUTS: Record<string, [string, ...string[]][]> = {
  Everywhere: [
    ['Overview', COMMANDS.overview.keys],
    ['Seeds, Catalog, Search', COMMANDS.seeds.keys, COMMANDS.catalog.keys, COMMANDS.search.keys],
    ['Add, Share, Storage', COMMANDS.add.keys, COMMANDS.share.keys, COMMANDS.storage.keys],
    ['A capture’s pages, its findings', COMMANDS.captures.keys, COMMANDS.quality.keys],
    ['E-prints', COMMANDS.eprints.keys],
    ['Go to a site, record or command', COMMANDS.goTo.keys],
    ['New archive', COMMANDS.newArchive.keys],
    ['Open an archive', COMMANDS.openArchive.keys],
    ['This sheet', 'F1', COMMANDS.help.keys],
    ['Close a dialog', 'Esc'],
  ],
  Catalog: [
    ['Save the record', 'Ctrl+S'],
    ['Mark it reviewed, and go on', 'Ctrl+Enter'],
    ['Next, previous record', 'Alt+PgDn', 'Alt+PgUp'],
    ['Scroll the page or document', 'Shift+PgDn', 'Shift+PgUp'],
    ['Go to a record’s number', 'Ctrl+G'],
    ['Show, hide a site’s records', '→', '←'],
    ['Tick a record, or all down to it', 'Space', 'Shift+Space'],
    ['Add another value', 'Enter'],
    ['Remove an empty value', 'Backspace'],
    ['Undo, redo', 'Ctrl+Z', 'Ctrl+Y'],
  ],
  Seeds: [
    ['Capture the typed addresses', 'Ctrl+Enter'],
    ['Move to the sheet’s edge', 'Ctrl+Arrows'],
    ['Select cells, or all', 'Shift+Arrows', 'Ctrl+A'],
    ['Select a row, a column', 'Shift+Space', 'Ctrl+Space'],
    ['Change a cell', 'Enter', 'F2'],
    ['Start a line in a cell', 'Alt+Enter'],
    ['Type into all selected cells', 'Ctrl+Enter'],
    ['Fill down', 'Ctrl+D'],
    ['Empty cells, remove rows', 'Delete', 'Ctrl+Delete'],
    ['Sort by this column', 'Ctrl+Shift+S'],
    ['Undo, redo', 'Ctrl+Z', 'Ctrl+Y'],
  ],
  Review: [
    ['Open the large view', 'Space'],
    ['Next, previous page', '↓', '↑'],
    ['Move the slider', '←', '→'],
    ['Flag the page', 'F'],
    ['Write a note', 'N'],
    ['Leave the note, and go on', 'Ctrl+Enter'],
  ],
  'Pages and search results': [
    ['Move, and open', 'Arrows', 'Enter'],
    ['Preview a result', 'Space'],
  ],
};
