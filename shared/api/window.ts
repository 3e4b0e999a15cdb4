// Defines what passes between the window and its host: menu commands, files to open, and faults for the log.
import { z } from 'zod';
import { destination, upload } from './files.ts';
import { method } from './method.ts';

/** Lists the desktop's menu commands and their keys in both hosts. Ctrl stands for ⌘ too. */
export const COMMANDS = {
  overview: { label: 'Overview', keys: 'Ctrl+9' },
  seeds: { label: 'Seeds', keys: 'Ctrl+1' },
  captures: { label: 'Captures', keys: 'Ctrl+2' },
  catalog: { label: 'Catalog', keys: 'Ctrl+3' },
  search: { label: 'Search', keys: 'Ctrl+4' },
  quality: { label: 'Quality', keys: 'Ctrl+5' },
  eprints: { label: 'E-prints', keys: 'Ctrl+6' },
  add: { label: 'Add', keys: 'Ctrl+I' },
  share: { label: 'Share', keys: 'Ctrl+7' },
  storage: { label: 'Storage', keys: 'Ctrl+8' },
  goTo: { label: 'Go to…', keys: 'Ctrl+K' },
  newCollection: { label: 'New collection…', keys: undefined },
  institution: { label: 'Who keeps this archive…', keys: undefined },
  newArchive: { label: 'New archive…', keys: 'Ctrl+N' },
  openArchive: { label: 'Open an archive…', keys: 'Ctrl+O' },
  closeArchive: { label: 'Close archive', keys: undefined },
  manual: { label: 'Manual', keys: undefined },
  help: { label: 'Keyboard shortcuts', keys: 'Ctrl+/' },
  saveLog: { label: 'Save a log for a bug report…', keys: undefined },
  licences: { label: 'Licences', keys: undefined },
};
export type Command = keyof typeof COMMANDS;

export const windowMethods = {
  /** Returns the files that the system has asked Stillweb to open since the last call. */
  'openedFiles.collect': method(z.void(), z.array(z.object({ id: z.uuid(), name: z.string() }))),
  /** Turns an opened file into an upload, without copying it. */
  'openedFiles.lend': method(z.object({ id: z.uuid() }), upload),
  'log.add': method(z.object({ text: z.string().max(10_000) }), z.void()),
  /** Returns the path of the copy. */
  'log.save': method(destination, z.string()),
};

export const windowEvents = {
  command: z.enum(Object.keys(COMMANDS) as Command[]),
  'openedFiles.waiting': z.null(),
  /** A crawl or a long job has ended without being stopped by the user. */
  'work.ended': z.object({ message: z.string(), isCapture: z.boolean() }),
};
