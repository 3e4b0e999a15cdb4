// An e-prints seed looks for PDF, PostScript and DVI files, and for the pages that lead to them.
import type { Reason } from '../reasons.ts';

/** A larger file is not read, so it is not downloaded either. */
const MAX_EPRINT_BYTES = 100_000_000;

const DOCUMENT_NAME = /\.(?:pdf|ps|dvi)(?:\.gz)?(?:$|[&;])/i;
const OTHER_NAME =
  /\.(?:jpe?g|png|gif|svg|webp|avif|ico|bmp|tiff?|eps|woff2?|[ot]tf|mp[34g]|mpeg|mov|avi|webm|wav|ogg|zip|tar|tgz|tar\.\w+|bz2|xz|7z|rar|iso|dmg|exe|msi|deb|rpm|jar|docx?|pptx?|xlsx?|od[tps]|key|bib|tex|csv)$/i;
const DOCUMENT_TYPE = /pdf|postscript|dvi|\/(?:x-)?(?:ps|acrobat)$/;
/** These types say nothing about the content. */
const VAGUE_TYPE = /gzip|gunzip|octet|download|unknown|binary|^text\/plain$/;
const PAGE_PART_TYPE = /^text\/|xml$|json$|script$/;

/** The name may stand in the query, as in `get.php?file=thesis.ps.gz`. */
export function namesDocument(address: string): boolean {
  const { pathname, search } = new URL(address);
  return DOCUMENT_NAME.test(pathname) || DOCUMENT_NAME.test(search);
}

export function namesOtherFile(address: string): boolean {
  return OTHER_NAME.test(new URL(address).pathname) && !namesDocument(address);
}

export function isDocumentType(mime: string | null): boolean {
  return DOCUMENT_TYPE.test(mime ?? '');
}

export function mayHoldDocument(mime: string | null): boolean {
  return !mime || isDocumentType(mime) || VAGUE_TYPE.test(mime);
}

/** Returns why an e-prints seed skips this response, or undefined. Servers often misname a document's type. */
export function refuseForEprints(url: string, mime: string | null, size: number): Reason | undefined {
  if (!namesDocument(url) && !mayHoldDocument(mime) && !PAGE_PART_TYPE.test(mime ?? ''))
    return { code: 'onlyDocuments' };
  return size > MAX_EPRINT_BYTES ? { code: 'eprintTooLarge', limit: MAX_EPRINT_BYTES } : undefined;
}
