import './viewer.css';
import { type ReactNode, useRef } from 'react';
import type { ReplayTarget } from '../../../../shared/api/replay-frame.ts';
import { versionPagePath } from '../../../../shared/metadata/viewing.ts';
import { useEngine } from '../../../app/queries.ts';
import { useReadingKeys } from '../../../app/use-keys.ts';
import { PagedDocument } from './paged-document.tsx';

/** Shows the pages of a PDF that replay has reached, since the sandboxed frame cannot.  */
export function useDocumentAt(shown: ReplayTarget | undefined): ReactNode {
  const { url = '', timestamp = '' } = shown ?? {};
  const { value, isCurrent } = useEngine('quality.document', { url, timestamp }, { isWanted: timestamp !== '' });
  const box = useRef<HTMLDivElement>(null);
  useReadingKeys((screens) => box.current?.scrollBy(0, screens * box.current.clientHeight));
  if (!isCurrent || !value) return null;
  const { version, pages } = value;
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
