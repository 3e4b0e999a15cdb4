import { useState } from 'react';
import { type ListedWork, type Verdict, verdict as verdicts, type Work } from '../../../shared/api/eprints.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { announce, useEprints } from './state.ts';
import { useWorks, WorkList } from './work-list.tsx';

const AMONG: Record<Verdict, string> = { kept: 'Kept works', doubtful: 'Waiting for review', rejected: 'Rejected' };

export function JoinDialog({ work, onClose }: { work: Work; onClose: () => void }) {
  const [filter, setFilter] = useState('');
  const [verdict, setVerdict] = useState<Verdict>('kept');
  const [other, setOther] = useState<ListedWork>();
  const works = useWorks({ verdict, filter, order: 'title' });

  async function join({ id, title }: ListedWork) {
    await announce(api.call('eprints.join', { id: work.id, other: id }), `Joined with “${title}”.`);
    // A work has the number of its first source.
    useEprints.setState({ chosen: Math.min(work.id, id) });
    onClose();
  }

  return (
    <Dialog title="Join two works" isWide onClose={onClose}>
      <p>Choose the work of which “{work.title}” is another copy or version.</p>
      <div className="row">
        <input
          autoFocus
          type="search"
          className="spacer"
          aria-label="Find the other work"
          placeholder="Title, author or address"
          maxLength={500}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <select aria-label="Among" value={verdict} onChange={(event) => setVerdict(verdicts.parse(event.target.value))}>
          {verdicts.options.map((name) => (
            <option key={name} value={name}>
              {AMONG[name]}
            </option>
          ))}
        </select>
      </div>
      <div className="url-list join-list">
        <WorkList key={verdict + filter} works={works} chosen={other?.id} onChoose={setOther} />
      </div>
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button isPrimary isDisabled={!other || other.id === work.id} onPress={() => other && attempt(join(other))}>
          Join
        </Button>
      </footer>
    </Dialog>
  );
}
