import { Quote } from 'lucide-react';
import { useState } from 'react';
import type { ReplayTarget } from '../../../shared/api/replay-frame.ts';
import type { CitedVersion } from '../../../shared/cite/cite.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { IconButton } from '../../ui/button.tsx';
import { CiteDialog } from './cite-dialog.tsx';

export function CiteButton({ shown }: { shown: ReplayTarget | undefined }) {
  const [version, setVersion] = useState<CitedVersion>();
  const open = () => shown && attempt(api.call('accessAddress.cite', shown).then(setVersion));
  return (
    <>
      <IconButton icon={Quote} label="Cite" isDisabled={!shown?.timestamp} onPress={open} />
      {version && <CiteDialog version={version} onClose={() => setVersion(undefined)} />}
    </>
  );
}
