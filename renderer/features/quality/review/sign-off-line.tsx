import { describeVerdict, type SignOff, VERDICT_WORDS, type Verdict } from '../../../../shared/api/sign-off.ts';
import { formatDay } from '../../../ui/format.ts';

const BADGES: Record<Verdict, string> = { accepted: 'complete', gaps: 'limited', rejected: 'failed' };

export function describeSigner({ name, at, note }: SignOff): string {
  return `${name}, ${formatDay(Date.parse(at))}${note && `: ${note}`}`;
}

export function SignOffLine({ signOff }: { signOff: SignOff }) {
  return (
    <span className="clip" title={`${describeVerdict(signOff)}. ${describeSigner(signOff)}`}>
      {signOff.changedAt && (
        <>
          <span className="badge incomplete">Changed after sign-off</span>{' '}
        </>
      )}
      <span className={`badge ${signOff.changedAt ? '' : BADGES[signOff.verdict]}`}>
        {VERDICT_WORDS[signOff.verdict]}
      </span>{' '}
      {describeSigner(signOff)}
    </span>
  );
}
