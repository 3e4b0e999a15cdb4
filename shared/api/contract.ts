// This is the one table of the engine's methods and events.
import { z } from 'zod';
import { accessAddressMethods } from './access-address.ts';
import { analyserMethods } from './analysers.ts';
import { archiveEvents, archiveMethods } from './archives.ts';
import { collectionMethods } from './collections.ts';
import { comparisonMethods } from './comparisons.ts';
import { catalogEvents, catalogMethods, templateMethods } from './catalog.ts';
import { crawlEvents, crawlMethods } from './crawls.ts';
import { eprintMethods } from './eprints.ts';
import { erasureMethods } from './erasure.ts';
import { exactMethods } from './exact.ts';
import { exportMethods } from './exports.ts';
import { fileMethods } from './files.ts';
import { importMethods } from './imports.ts';
import { backupMethods } from './backups.ts';
import { exportLogMethods } from './export-log.ts';
import { fixityMethods } from './fixity.ts';
import { harvestMethods } from './harvests.ts';
import { handOverMethods } from './hand-over.ts';
import { jobEvents, jobMethods } from './jobs.ts';
import { operatorMethods } from './operator.ts';
import { overviewMethods } from './overview.ts';
import { pageInViewEvents } from './page-in-view.ts';
import { pageMethods } from './pages.ts';
import { permissionMethods } from './permissions.ts';
import { publishingMethods } from './publishing.ts';
import { reportMethods } from './reports.ts';
import { qualityMethods } from './quality.ts';
import { searchMethods } from './search.ts';
import { seedMethods } from './seeds.ts';
import { servingMethods } from './serving.ts';
import { sheetMethods } from './sheet.ts';
import { signInMethods } from './sign-in.ts';
import { siteMethods } from './sites.ts';
import { surveyMethods } from './survey.ts';
import { takedownMethods } from './takedowns.ts';
import { trashMethods } from './trash.ts';
import { windowEvents, windowMethods } from './window.ts';

export const methods = {
  ...archiveMethods,
  ...fileMethods,
  ...windowMethods,
  ...importMethods,
  ...exportMethods,
  ...accessAddressMethods,
  ...publishingMethods,
  ...analyserMethods,
  ...fixityMethods,
  ...exportLogMethods,
  ...backupMethods,
  ...erasureMethods,
  ...harvestMethods,
  ...jobMethods,
  ...seedMethods,
  ...sheetMethods,
  ...collectionMethods,
  ...permissionMethods,
  ...reportMethods,
  ...comparisonMethods,
  ...surveyMethods,
  ...operatorMethods,
  ...signInMethods,
  ...eprintMethods,
  ...servingMethods,
  ...crawlMethods,
  ...overviewMethods,
  ...pageMethods,
  ...siteMethods,
  ...exactMethods,
  ...qualityMethods,
  ...catalogMethods,
  ...templateMethods,
  ...searchMethods,
  ...handOverMethods,
  ...trashMethods,
  ...takedownMethods,
};
export const events = {
  ...archiveEvents,
  ...crawlEvents,
  ...pageInViewEvents,
  ...windowEvents,
  ...jobEvents,
  ...catalogEvents,
  notice: z.object({ message: z.string() }),
};

export type MethodName = keyof typeof methods;
export type EventName = keyof typeof events;
export type Input<Name extends MethodName> = z.input<(typeof methods)[Name]['input']>;
export type Output<Name extends MethodName> = z.output<(typeof methods)[Name]['output']>;
export type Payload<Name extends EventName> = z.output<(typeof events)[Name]>;

export type Handlers = {
  [Name in MethodName]: (input: z.output<(typeof methods)[Name]['input']>) => Output<Name> | Promise<Output<Name>>;
};

/** Failures travel as values, since Electron's IPC keeps only an error's message. */
export const envelope = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), value: z.unknown().optional() }),
  z.object({ ok: z.literal(false), message: z.string() }),
]);
export type Envelope = z.infer<typeof envelope>;

/** Electron's IPC or a loopback socket carries the contract. */
export interface Transport {
  call(method: string, input: unknown): Promise<unknown>;
  listen(listener: (event: string, payload: unknown) => void): void;
  /** The desktop turns a file into an upload without copying it. The result is null for a file that is not on a disk. */
  lend?(file: File): Promise<unknown>;
}
