// Ranks the files of a work, and combines their verdicts and metadata.
import { fileNameOf } from '../../catalog/identity.ts';
import type { FrontMatter } from '../judge/front-matter.ts';
import type { SourceFile } from '../tables/files.ts';

/** Sorts the files by verdict, and puts a PDF first among equals because anyone can open it. */
export function bestFirst(sources: SourceFile[]): SourceFile[] {
  const rank = ({ finding: { verdict, mime } }: SourceFile) =>
    ['kept', 'doubtful', 'rejected'].indexOf(verdict) * 2 + Number(mime !== 'application/pdf');
  return sources.toSorted((one, other) => rank(one) - rank(other) || one.id - other.id);
}

/** Returns the latest verdict that a person gave on any source, or else the best source's verdict. */
export function verdictOn(ranked: SourceFile[]): { verdict: string; judge: string | null } {
  const [latest] = ranked.toSorted((one, other) => (other.place ?? 0) - (one.place ?? 0));
  return { verdict: latest?.given ?? ranked[0]?.finding.verdict ?? 'doubtful', judge: latest?.judge ?? null };
}

/** Each value comes from the best source that has it. */
export function frontMatterFrom(ranked: SourceFile[]): FrontMatter {
  const first = <Name extends keyof FrontMatter>(name: Name) =>
    ranked.map(({ finding }): FrontMatter[Name] => finding[name]).find((value) => String(value ?? '') !== '');
  return {
    title: first('title') ?? fileNameOf(ranked[0]?.url ?? ''),
    authors: first('authors') ?? [],
    abstract: first('abstract') ?? '',
    year: first('year') ?? null,
    doi: first('doi') ?? null,
    arxiv: first('arxiv') ?? null,
  };
}
