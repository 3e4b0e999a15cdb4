import './viewer.css';
import { type ReactNode, useCallback, useRef } from 'react';
import type { ReplayTarget } from '../../../../shared/api/replay-frame.ts';
import { api } from '../../../app/api.ts';
import { useReadingKeys } from '../../../app/use-keys.ts';
import { useQuery } from '../../../ui/use-query.ts';
import { PagedDocument } from './paged-document.tsx';

/** Shows the pages of a PDF that replay has reached, since the sandboxed frame cannot. */
export function useDocumentAt(shown: ReplayTarget | undefined): ReactNode {
  const { url = '', timestamp = '' } = shown ?? {};
  const { value } = useQuery(
    useCallback(async () => {
      return { url, document: timestamp ? await api.call('quality.document', { url, timestamp }) : null };
    }, [url, timestamp]),
  );
  const box = useRef<HTMLDivElement>(null);
  useReadingKeys((screens) => box.current?.scrollBy(0, screens * box.current.clientHeight));
  if (value?.url !== url || !value.document) return null;
  return (
    <div
      key={value.document.id}
      ref={box}
      className="object-content pages-content"
      role="group"
      aria-label="Document"
      tabIndex={0}
    >
      <PagedDocument {...value.document} />
    </div>
  );
}
