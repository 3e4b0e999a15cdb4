// Files travel through the contract as base64.
import type { ExportFormat } from '../../../../shared/api/sheet.ts';
import { Problem } from '../../../../shared/problem.ts';
import { checkFileSize } from '../../../../shared/sheet/file-size.ts';
import { api } from '../../../app/api.ts';
import { useApp } from '../../../app/store.ts';
import { inTurn } from '../grid/rows.ts';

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
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  if (typeof reader.result !== 'string')
    throw new Problem(`${file.name} cannot be read. Choose a file, not a folder, that you may open.`);
  return { name: file.name, base64: reader.result.split(';base64,')[1] ?? '' };
}

export async function exportSheet(format: ExportFormat): Promise<void> {
  const { base64 } = await inTurn(() => api.call('sheet.export', { format }));
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length).map((_byte, at) => binary.charCodeAt(at));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes], { type: TYPES[format] }));
  link.download = `${useApp.getState().archive?.name ?? 'Stillweb'} seeds.${format}`;
  link.click();
  // The download has begun by then, even behind a dialog that asks where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
