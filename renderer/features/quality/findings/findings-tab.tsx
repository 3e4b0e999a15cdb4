import './findings.css';
import { Bandage, CircleCheck, ScanEye } from 'lucide-react';
import { useState } from 'react';
import type { Assessment } from '../../../../shared/api/quality.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { describeDocuments } from '../../../../shared/report/remarks.ts';
import { api } from '../../../app/api.ts';
import { useScreenCommands } from '../../../app/screen-commands.ts';
import { Button } from '../../../ui/button.tsx';
import { EmptyState } from '../../../ui/feedback.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { NotAssessed } from '../not-assessed.tsx';
import { showCaptureView } from '../../../app/navigation.ts';
import { change, useAssessment } from '../use-assessment.ts';
import { FindingCard } from './finding-card.tsx';

const AT_ONCE = 50;

function describeCheck({ pages, checked, checkedAt }: Assessment): string {
  if (pages === 0) return 'There is no page to replay.';
  if (checkedAt === null) return `Replay has not been checked for its ${formatCount(pages, 'page')}.`;
  const share = checked < pages ? `${checked.toLocaleString('en')} of ` : '';
  return `Replay checked for ${share}${formatCount(pages, 'page')}, ${formatMoment(checkedAt)}.`;
}

function NothingOpen({ assessment: { unread, checked, pages, findings } }: { assessment: Assessment }) {
  if (unread > 0 || checked < pages) {
    return (
      <EmptyState icon={ScanEye} title="No findings so far">
        <p>
          {checked < pages
            ? 'Check replay loads each page from the archive, with no network, and tells what it lacks.'
            : 'The pages have yet to be read for error messages and plug-ins.'}
        </p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CircleCheck} title={findings.length > 0 ? 'Nothing but known gaps' : 'No findings'}>
      <p>Look through the pages, and sign the capture off.</p>
      <Button onPress={() => showCaptureView('review')}>Review the pages</Button>
    </EmptyState>
  );
}

function Cards({
  capture,
  assessment,
  isKnown,
  isBusy,
}: {
  capture: string;
  assessment: Assessment;
  isKnown: boolean;
  isBusy: boolean;
}) {
  const [shown, setShown] = useState(AT_ONCE);
  const findings = assessment.findings.filter((finding) => finding.isKnown === isKnown);
  return (
    <>
      {findings.slice(0, shown).map((finding) => (
        <FindingCard key={finding.id} {...{ capture, assessment, finding, isBusy }} />
      ))}
      {findings.length > shown && (
        <Button onPress={() => setShown(shown + AT_ONCE * 4)}>
          Show more of the other {(findings.length - shown).toLocaleString('en')}
        </Button>
      )}
    </>
  );
}

export function FindingsTab({ capture }: { capture: string }) {
  const { assessment, error, doing } = useAssessment(capture);
  const isBusy = doing !== undefined;
  const canCheck = assessment && assessment.pages > 0 && !isBusy;
  const canPatch = assessment?.findings.some(({ isKnown, actions }) => !isKnown && actions.includes('patch'));
  const check = () => change(api.call('quality.check', { capture }), 'Checking replay');
  const patch = () => change(api.call('quality.patch', { capture }), 'Patching');
  useScreenCommands({ checkReplay: canCheck && check, patch: canPatch && !isBusy && patch });
  if (error || !assessment) return <NotAssessed error={error} doing={doing} />;

  const { findings, checked, pages } = assessment;
  const open = findings.filter(({ isKnown }) => !isKnown);
  const cards = { capture, assessment, isBusy };
  return (
    <>
      <div className="toolbar">
        {open.length > 0 && <strong className="clip">{formatCount(open.length, 'finding')}</strong>}
        <span className="clip muted spacer" role="status">
          {doing ? `${doing}…` : describeCheck(assessment) + describeDocuments(assessment)}
        </span>
        <Button icon={ScanEye} isPrimary={checked < pages} isDisabled={!canCheck} onPress={check}>
          {checked > 0 && checked < pages ? 'Check the rest' : 'Check replay'}
        </Button>
        <Button
          icon={Bandage}
          isPrimary={canPatch && checked === pages}
          isDisabled={isBusy || !canPatch}
          onPress={patch}
        >
          Patch
        </Button>
      </div>
      <div className="quality-findings">
        {open.length === 0 ? <NothingOpen assessment={assessment} /> : <Cards {...cards} isKnown={false} />}
        {open.length < findings.length && (
          <details>
            <summary>{formatCount(findings.length - open.length, 'known gap')}</summary>
            <Cards {...cards} isKnown />
          </details>
        )}
        {open.length > 0 && !canPatch && checked === pages && (
          <p className="toolbar">
            <span className="muted">Nothing is left to patch.</span>
            <Button onPress={() => showCaptureView('review')}>Review the pages</Button>
          </p>
        )}
      </div>
    </>
  );
}
