import { create } from 'zustand';
import type { Command } from '../../shared/api/window.ts';
import { type Screen, useApp } from './store.ts';

export type DialogName = Exclude<Command, Screen | 'captures' | 'quality' | 'eprints'> | 'export';

/** Holds the dialog that a command has opened. */
export const useDialog = create<{ name: DialogName | undefined; exportFormat?: string }>(() => ({ name: undefined }));

export function showDialog(name: DialogName): void {
  useDialog.setState({ name });
}

export function showExport(exportFormat: string): void {
  useDialog.setState({ name: 'export', exportFormat });
}

export function closeDialog(): void {
  useDialog.setState({ name: undefined });
}

useApp.subscribe(({ archive }, before) => archive !== before.archive && closeDialog());
