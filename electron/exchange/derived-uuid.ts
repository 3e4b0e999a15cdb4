import { hash } from 'node:crypto';

/** Derives a version 8 UUID, which is the same for the same text. */
export function derivedUuid(text: string): string {
  return hash('sha256', text).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}
