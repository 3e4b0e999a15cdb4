/** Holds a catalog record in the form in which it leaves the archive. */
export interface Description {
  id: string;
  /** The datestamp is when the record last changed. */
  datestamp: number;
  mime: string;
  /** The keys are Goddard Core names, such as `creator.code`. */
  elements: Record<string, string[]>;
  /** Only an object from the web has a live address. */
  url?: string;
  capturedAt?: number;
  replayUrl?: string;
}

export interface Statement {
  name: string;
  /** The base is the part of the name before its dot. */
  base: string;
  qualifier?: string;
  value: string;
}

export function statementsOf({ elements }: Description): Statement[] {
  return Object.entries(elements).flatMap(([name, values]) => {
    const [base = '', qualifier] = name.split('.');
    return values.filter((value) => value.trim() !== '').map((value) => ({ name, base, qualifier, value }));
  });
}

/** Adds the addresses and the format, for element sets that have no place of their own for them. */
export function statementsWithLinks(record: Description): Statement[] {
  const { elements, url, replayUrl, mime } = record;
  const identifier = [url ?? '', replayUrl ?? '', ...(elements.identifier ?? [])];
  const format = [mime, ...(elements['format.medium'] ?? [])];
  return statementsOf({
    ...record,
    elements: { ...elements, 'format.medium': [...new Set(format)], identifier: [...new Set(identifier)] },
  });
}

export function isLanguageTag(value: string): boolean {
  return /^[a-z]{2,3}(?:-[a-z\d]{2,8})*$/i.test(value);
}

export type Medium = 'text' | 'image' | 'video' | 'audio';

export function mediumOf(mime: string): Medium {
  const [type] = mime.split('/');
  return type === 'image' || type === 'video' || type === 'audio' ? type : 'text';
}
