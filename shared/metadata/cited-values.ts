// Reads from a record's values what a citation needs. The E-prints screen reads them the same way.

export function yearIn(dates: string[]): string | undefined {
  return dates.join(' ').match(/\b[12]\d{3}/)?.[0];
}

function firstMatch(texts: string[], pattern: RegExp): string | undefined {
  return texts.map((text) => pattern.exec(text)?.[1]).find(Boolean);
}

export function doiIn(identifiers: string[]): string | undefined {
  return firstMatch(identifiers, /^(?:doi: ?|https?:\/\/(?:dx\.)?doi\.org\/)?(10\.\d{4,9}\/\S+)$/i);
}

export function arxivIn(identifiers: string[]): string | undefined {
  return firstMatch(identifiers, /^arxiv: ?(\S+)$/i);
}
