import { BookOpen } from 'lucide-react';
import { type ComponentProps, useState } from 'react';
import type { ReplayTarget } from '../../../../shared/api/replay-frame.ts';
import { attempt } from '../../../app/notices.tsx';
import { OpenExactlyButton } from '../../../app/open-exactly.tsx';
import { IconButton } from '../../../ui/button.tsx';
import { VersionLinks } from '../../quality/compare/version-links.tsx';
import { PageGaps, ViewerFault } from '../../quality/page-gaps.tsx';
import { CiteButton } from '../../replay/cite-button.tsx';
import { ReplayPane } from '../../replay/replay-pane.tsx';
import { Timeline } from '../../replay/timeline.tsx';
import { AddressMenu } from '../../withdrawal/address-menu.tsx';
import { ReplayMark, useAnnouncedTarget } from '../../withdrawal/replay-marks.tsx';
import { openRecordAt } from '../state.ts';
import { useDocumentAt } from './use-document-at.tsx';
import { useRevision } from './use-revision.ts';

type Props = Pick<ComponentProps<typeof ReplayPane>, 'origin' | 'target' | 'finder' | 'children'>;

/** Adds the features that need the engine to the replay pane. A visitor's browser gets the pane alone. */
export function InspectedReplay({ target, ...props }: Props) {
  const announced = useAnnouncedTarget(target);
  return announced && <Inspector {...props} target={announced.target} withdrawnCrawl={announced.crawl ?? undefined} />;
}

function Inspector({ target, withdrawnCrawl, children, ...props }: Props & { withdrawnCrawl?: string }) {
  const [shown, setShown] = useState<ReplayTarget & { isWithdrawn?: boolean }>();
  const isWithdrawn = shown?.isWithdrawn === true;
  const [hasTimeline, setHasTimeline] = useState(false);
  const [moved, setMoved] = useState<{ from: ReplayTarget; to: ReplayTarget }>();
  const openAt = (timestamp: string) => shown && setMoved({ from: target, to: { url: shown.url, timestamp } });
  const revision = useRevision();
  const document = useDocumentAt(isWithdrawn ? undefined : shown);
  return (
    <ReplayPane
      {...props}
      target={moved?.from === target ? moved.to : target}
      revision={revision}
      onShown={setShown}
      date={(badge) =>
        shown && (
          <VersionLinks shown={shown} crawl={withdrawnCrawl} hasTimeline={hasTimeline} onTimeline={setHasTimeline}>
            {badge}
          </VersionLinks>
        )
      }
      above={
        shown && (
          <>
            <ReplayMark shown={shown} isWithdrawn={isWithdrawn} />
            {!isWithdrawn && <ViewerFault shown={shown} />}
            {hasTimeline && (
              <Timeline url={shown.url} current={[shown.timestamp]} crawl={withdrawnCrawl} onChoose={openAt} />
            )}
          </>
        )
      }
      instead={document}
      below={shown && !isWithdrawn && <PageGaps key={shown.url} shown={shown} />}
    >
      <OpenExactlyButton target={isWithdrawn ? undefined : shown} />
      <IconButton
        icon={BookOpen}
        label="Show its record"
        isDisabled={!shown?.timestamp || isWithdrawn}
        onPress={() => shown && attempt(openRecordAt(shown.url))}
      />
      <CiteButton shown={isWithdrawn ? undefined : shown} />
      <AddressMenu label="More to do with this page" url={shown?.url} />
      {children}
    </ReplayPane>
  );
}
