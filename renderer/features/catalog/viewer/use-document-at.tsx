import './viewer.css';
import { type ReactNode, useCallback, useRef } from 'react';
import type { ReplayTarget } from '../../../../shared/api/replay-frame.ts';
import { versionPagePath } from '../../../../shared/metadata/viewing.ts';
import { api } from '../../../app/api.ts';
import { useReadingKeys } from '../../../app/use-keys.ts';
import { useQuery } from '../../../ui/use-query.ts';
import { PagedDocument } from './paged-document.tsx';

/** Shows the pages of a PDF that replay has reached, since the sandboxed frame cannot. It asks again at each revision. */
export function useDocumentAt(shown: ReplayTarget | undefined, revision: number): ReactNode {
  const { url = '', timestamp = '' } = shown ?? {};
  const { value } = useQuery(
    useCallback(async () => {
      return { url, timestamp, document: timestamp ? await api.call('quality.document', { url, timestamp }) : null };
      // oxlint-disable-next-line exhaustive-deps -- a patch is the reason to ask again
    }, [url, timestamp, revision]),
  );
  const box = useRef<HTMLDivElement>(null);
  useReadingKeys((screens) => box.current?.scrollBy(0, screens * box.current.clientHeight));
  if (value?.url !== url || value.timestamp !== timestamp || !value.document) return null;
  const { version, pages } = value.document;
  return (
    <div
      key={version}
      ref={box}
      className="object-content pages-content"
      role="group"
      aria-label="Document"
      tabIndex={0}
    >
      <PagedDocument pathOf={(page) => versionPagePath(version, page)} pages={pages} />
    </div>
  );
}
