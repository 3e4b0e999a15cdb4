// Imported records may lack the HTTP head that replay needs.
import { Fields, type HttpHead, statusOf } from './http-head.ts';

interface Stored {
  fields: Fields;
  http: HttpHead | undefined;
}

export function plainHead(contentType: string | undefined): HttpHead {
  return { line: 'HTTP/1.0 200 OK', fields: Fields.of({ 'Content-Type': contentType }) };
}

export function headOfResource({ fields, http }: Stored): HttpHead {
  return http ?? plainHead(fields.get('content-type'));
}

/** Returns the revisit's own head, unless it has none or a 304. The coding is always the original's. */
export function headOfRevisit({ http }: Stored, status: number | null, original: HttpHead | undefined) {
  if (!http || statusOf(http) !== status) return original;
  return { ...http, fields: http.fields.with({ 'Content-Encoding': original?.fields.get('content-encoding') }) };
}
