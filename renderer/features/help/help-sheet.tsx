import './help.css';
import { version } from '../../../package.json';
import { showDialog } from '../../app/shown-dialog.ts';
import { keysAsShown } from '../../app/use-keys.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { SHORTCUTS } from './shortcuts.ts';

export function HelpSheet({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" isWide isDismissable onClose={onClose}>
      <div className="shortcuts">
        {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
          <section key={place}>
            <h3>{place}</h3>
            <dl>
              {shortcuts.map(([action, ...keys]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  <dd>
                    {keys.map((chord) => (
                      <kbd key={chord}>{keysAsShown(chord)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <footer className="row">
        <span className="muted spacer">Stillweb {version}, free software under the GNU AGPL</span>
        <Button onPress={() => showDialog('manual')}>Manual</Button>
        <Button onPress={() => showDialog('licences')}>Licences</Button>
        <Button onPress={() => showDialog('saveLog')}>Save a log for a bug report…</Button>
        <Button isPrimary onPress={onClose}>
          Close
        </Button>
      </footer>
    </Dialog>
  );
}
