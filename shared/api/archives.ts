import { z } from 'zod';
import { method } from './method.ts';
import { preset } from './sheet.ts';

const path = z.string().min(1).max(4096);

export const archiveInfo = z.object({ path, name: z.string() });
export type ArchiveInfo = z.infer<typeof archiveInfo>;

const folderListing = z.object({
  path,
  parent: path.nullable(),
  isArchive: z.boolean(),
  folders: z.array(z.object({ name: z.string(), path, isArchive: z.boolean() })),
});
export type FolderListing = z.infer<typeof folderListing>;

export const archiveEvents = {
  /** The journal has new entries, a job has ended, or a crawl has begun or ended. */
  'archive.changed': z.null(),
};

export const archiveMethods = {
  'archives.current': method(z.void(), archiveInfo.nullable()),
  'archives.recent': method(
    z.void(),
    z.array(archiveInfo.extend({ found: z.boolean(), isDue: z.boolean(), isUnfinished: z.boolean() })),
  ),
  'archives.defaultFolder': method(z.void(), path),
  'archives.create': method(
    z.object({ parent: path, name: z.string().trim().min(1).max(120), preset: preset.optional() }),
    archiveInfo,
  ),
  'archives.open': method(z.object({ path }), archiveInfo),
  'archives.close': method(z.void(), z.void()),
  'folders.list': method(z.object({ path }), folderListing),
};
