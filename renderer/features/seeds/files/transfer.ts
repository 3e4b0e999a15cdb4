// Files travel through the contract as base64.
import type { ExportFormat } from '../../../../shared/api/sheet.ts';
import { checkFileSize } from '../../../../shared/sheet/file-size.ts';
import { api } from '../../../app/api.ts';
import { useApp } from '../../../app/store.ts';
import { base64Of } from '../../../app/upload.ts';
import { afterPendingEdits } from '../grid/rows.ts';

export interface PickedFile {
  name: string;
  base64: string;
}

const TYPES: Record<ExportFormat, string> = {
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  csv: 'text/csv',
};

export async function readPicked(file: File): Promise<PickedFile> {
  checkFileSize(file.name, file.size);
  return { name: file.name, base64: await base64Of(file, file.name) };
}

export async function exportSheet(format: ExportFormat, seeds: string[] | undefined): Promise<void> {
  const { base64 } = await afterPendingEdits(() => api.call('sheet.export', { format, seeds }));
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_byte, at) => binary.charCodeAt(at));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: TYPES[format] }));
  link.download = `${useApp.getState().archive?.name ?? 'Stillweb'} seeds.${format}`;
  link.click();
  // The download has begun by then, even behind a dialog that asks where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
