import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useLoaded } from '../../ui/queries.ts';

const loadLicences = async () => (await fetch('/licences.txt')).text();

export function LicencesDialog({ onClose }: { onClose: () => void }) {
  const text = useLoaded('licences', null, loadLicences).value ?? '';
  return (
    <Dialog title="Licences" isWide onClose={onClose}>
      <p>
        Stillweb is free software under the GNU Affero General Public License, version 3 or later, with no warranty.
      </p>
      <textarea className="licences" aria-label="Licences of the software that it contains" readOnly value={text} />
      <footer>
        <Button isPrimary onPress={onClose}>
          Close
        </Button>
      </footer>
    </Dialog>
  );
}
