import './review.css';
import { Maximize2, Package, Signature } from 'lucide-react';
import { useState } from 'react';
import { type SignOff, VERDICT_WORDS, verdict } from '../../../../shared/api/sign-off.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { useScopeSeeds } from '../../../app/scope.ts';
import { useScreenCommands } from '../../../app/screen-commands.ts';
import { Button } from '../../../ui/button.tsx';
import { ExportDialog } from '../../export/export-dialog.tsx';
import { NotAssessed } from '../not-assessed.tsx';
import { useAssessment } from '../use-assessment.ts';
import { ContactSheet } from './contact-sheet.tsx';
import { LargeView } from './large-view.tsx';
import { SignOffDialog } from './sign-off-dialog.tsx';
import { SignOffLine } from './sign-off-line.tsx';

function describeVerdicts(given: SignOff[], seeds: number): string {
  if (given.length === 0) return 'Not signed off.';
  const counts = verdict.options.flatMap((option) => {
    const count = given.filter((signOff) => signOff.verdict === option).length;
    return count > 0 ? `${count} ${VERDICT_WORDS[option].toLowerCase()}` : [];
  });
  const changed = given.filter(({ changedAt }) => changedAt).length;
  const since = changed > 0 ? ` ${changed} changed after the sign-off.` : '';
  return `${given.length} of ${formatCount(seeds, 'seed')} signed off: ${counts.join(', ')}.${since}`;
}

export function ReviewTab({ capture }: { capture: string }) {
  const isNarrowed = useScopeSeeds() !== undefined;
  const [seed, setSeed] = useState<string | null>(null);
  const [isSigning, setSigning] = useState(false);
  const [isDepositing, setDepositing] = useState(false);
  const [enlarged, setEnlarged] = useState<number>();
  const [lastEnlarged, setLastEnlarged] = useState<number>();
  // Judging a large capture takes long, so it waits while pages are flagged and noted in the large view.
  const isCovered = enlarged !== undefined;
  const { assessment, error, doing } = useAssessment(capture, !isCovered);
  useScreenCommands({ signOff: assessment && (() => setSigning(true)) });
  if (error || !assessment) return <NotAssessed error={error} doing={doing} />;

  function chooseSeed(url: string) {
    setSeed(url || null);
    setLastEnlarged(undefined);
  }

  function closeLargeView(index: number) {
    setEnlarged(undefined);
    setLastEnlarged(index);
  }

  const seeds = seed === null ? assessment.seeds : [seed];
  const narrowedTo = seed !== null || isNarrowed ? seeds : null;
  const given = assessment.signOffs.filter((signOff) => seed === null || signOff.seed === seed);
  const [only] = seeds.length === 1 ? given : [];
  const isSettled = given.filter(({ changedAt }) => !changedAt).length === seeds.length;
  const accepted = assessment.signOffs.filter((signOff) => signOff.verdict !== 'rejected');
  return (
    <>
      <div className="toolbar review-tools">
        {assessment.seeds.length > 1 && (
          <select aria-label="Which seed" value={seed ?? ''} onChange={({ target }) => chooseSeed(target.value)}>
            <option value="">All seeds</option>
            {assessment.seeds.map((url) => (
              <option key={url} value={url}>
                {readableUrl(url)}
              </option>
            ))}
          </select>
        )}
        <div className="clip spacer" role="status">
          {only ? (
            <SignOffLine signOff={only} />
          ) : (
            <span className="muted">{describeVerdicts(given, seeds.length)}</span>
          )}
        </div>
        <Button icon={Maximize2} onPress={() => setEnlarged(lastEnlarged ?? 0)}>
          Large view
        </Button>
        <Button icon={Signature} isPrimary={!isSettled} onPress={() => setSigning(true)}>
          Sign off…
        </Button>
        {accepted.length > 0 && (
          <Button icon={Package} isPrimary={isSettled} onPress={() => setDepositing(true)}>
            Deposit…
          </Button>
        )}
      </div>
      <ContactSheet
        key={seed}
        {...{ capture, isCovered }}
        seeds={narrowedTo}
        reveal={lastEnlarged}
        onEnlarge={setEnlarged}
      />
      {enlarged !== undefined && (
        <LargeView capture={capture} seeds={narrowedTo} first={enlarged} onClose={closeLargeView} />
      )}
      {isSigning && <SignOffDialog {...{ capture, assessment, seeds, given }} onClose={() => setSigning(false)} />}
      {isDepositing && (
        <ExportDialog
          format="bagit"
          chosen={{
            label: `${formatCount(accepted.length, 'accepted seed')} of this capture`,
            choice: { accepted: { capture }, seeds: isNarrowed ? accepted.map((signOff) => signOff.seed) : undefined },
          }}
          onClose={() => setDepositing(false)}
        />
      )}
    </>
  );
}
