import { EyeOff, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { type TakedownCase, targetsOf } from '../../../shared/api/takedowns.ts';
import { describeCase, describeTarget } from '../../../shared/takedown-words.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { useScopeSeeds } from '../../app/scope.ts';
import { useScreenCommands } from '../../app/screen-commands.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { EmptyState, Message } from '../../ui/feedback.tsx';
import { formatDay, formatMoment } from '../../ui/format.ts';
import { EarlierExports } from './earlier-exports.tsx';
import { EraseAddressDialog } from './erase-dialogs.tsx';
import { ErasureForm } from './erasure-form.tsx';
import { lift, TakedownDialog } from './takedown-dialog.tsx';

const BADGES = { Hidden: 'badge incomplete', Erased: 'badge failed', Lifted: 'badge' };

function LiftDialog({ id, heading, onClose }: { id: string; heading: string; onClose: () => void }) {
  return (
    <Dialog title="Lift this case?" isDismissable onClose={onClose}>
      <p>
        <strong>{heading}</strong> can then be served and exported again, unless something else restricts it. So can
        later captures of it. The case stays in the register.
      </p>
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button isPrimary onPress={() => attempt(lift(id, true).then(onClose))}>
          Lift
        </Button>
      </footer>
    </Dialog>
  );
}

function CaseCard({ one }: { one: TakedownCase }) {
  const { id, at, author, target, also, askedBy, reason, erased, versions, lifted } = one;
  const [dialog, setDialog] = useState<'lift' | 'erase'>();
  const exports = useEngine('takedowns.exports', { id });
  const { state, detail } = describeCase(one);
  const heading = describeTarget(target, { day: (time) => formatDay(time), url: readableUrl });
  const close = () => setDialog(undefined);
  const erase = async () => ((await api.call('takedowns.erase', { id })).erased ?? 0) - (erased ?? 0);
  return (
    <article className="card" aria-label={heading}>
      <div className="row">
        <h3>{heading}</h3>
        <span className={BADGES[state]}>{state}</span>
      </div>
      <div>
        {also.length > 0 && <p>With {also.map(readableUrl).join(', ')}</p>}
        <p>{askedBy === null ? reason : `Asked by ${askedBy}: ${reason}`}</p>
        <p className="muted">
          Noted by {author}, {formatMoment(at)}. {lifted && `Lifted by ${lifted.author}, ${formatMoment(lifted.at)}. `}
          {detail}
        </p>
      </div>
      {exports.error && <Message kind="problem">{exports.error}</Message>}
      {!lifted && <EarlierExports exports={exports.value ?? []} />}
      {'url' in target && (
        <div className="row">
          {lifted ? (
            <Button icon={EyeOff} onPress={() => attempt(lift(id, false))}>
              Hide again
            </Button>
          ) : (
            <Button icon={Undo2} onPress={() => setDialog('lift')}>
              Lift…
            </Button>
          )}
          {askedBy !== null && !lifted && versions > 0 && (
            <Button icon={Trash2} onPress={() => setDialog('erase')}>
              Erase…
            </Button>
          )}
        </div>
      )}
      {dialog === 'lift' && <LiftDialog id={id} heading={heading} onClose={close} />}
      {dialog === 'erase' && 'url' in target && (
        <ErasureForm
          title="Erase this for good?"
          targets={targetsOf({ target, also })}
          {...{ reason, erase }}
          onClose={close}
        />
      )}
    </article>
  );
}

/** A case about an address is shown for every site on that address's host. */
function mayConcern({ target, also }: TakedownCase, seeds: Set<string>): boolean {
  if (!('url' in target)) return seeds.has(target.seed);
  const hostOf = (url: string) => URL.parse(url)?.host.replace(/^www\./, '');
  const hosts = new Set([target.url, ...also].map(hostOf));
  return [...seeds].some((seed) => hosts.has(hostOf(seed)));
}

export function CaseList() {
  const { value, error } = useEngine('takedowns.list');
  const seeds = useScopeSeeds();
  const cases = value?.filter((one) => !seeds || mayConcern(one, seeds));
  const [dialog, setDialog] = useState<'takedown' | 'erase'>();
  useScreenCommands({ takeDown: () => setDialog('takedown'), eraseAddress: () => setDialog('erase') });
  const close = () => setDialog(undefined);
  return (
    <>
      <div className="row">
        <Button icon={EyeOff} onPress={() => setDialog('takedown')}>
          Take down…
        </Button>
        <Button icon={Trash2} onPress={() => setDialog('erase')}>
          Erase an address or folder…
        </Button>
      </div>
      {error && <Message kind="problem">{error}</Message>}
      {cases?.length === 0 && (
        <EmptyState icon={EyeOff} title={`Nothing ${seeds ? 'of this ' : ''}has been taken down or erased`}>
          <p>You can also start a takedown from the menu above a replayed page or a record.</p>
        </EmptyState>
      )}
      {cases?.map((one) => (
        <CaseCard key={one.id} one={one} />
      ))}
      {dialog === 'takedown' && <TakedownDialog url="" onClose={close} />}
      {dialog === 'erase' && <EraseAddressDialog url="" onClose={close} />}
    </>
  );
}
