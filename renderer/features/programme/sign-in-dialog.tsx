import { AppWindow } from 'lucide-react';
import { useState } from 'react';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

interface Props {
  /** A sign-in is to one site, so it is kept only for the seeds on the site of the first. */
  seeds: string[];
  onClose: () => void;
  onSaved?: () => void;
}

export function SignInDialog({ seeds: chosen, onClose, onSaved }: Props) {
  const [step, setStep] = useState<'choose' | 'browsing' | 'nothing'>('choose');
  const { host, origin } = new URL(chosen[0] ?? '');
  const seeds = chosen.filter((url) => new URL(url).origin === origin);
  const others = chosen.length - seeds.length;

  function finish(message: string) {
    notify({ message, isProblem: false });
    onClose();
  }

  function kept() {
    onSaved?.();
    finish(`Your sign-in is kept for ${formatCount(seeds.length, 'seed')}.`);
  }

  async function browse() {
    setStep('browsing');
    const isKept = await api.call('signIn.inBrowser', { seeds }).finally(() => setStep('choose'));
    if (isKept) kept();
    else setStep('nothing');
  }

  if (step === 'browsing') {
    const done = () => attempt(api.call('signIn.closeBrowser'));
    return (
      <Dialog title={`Sign in to ${host}`} onClose={done}>
        <p>Sign in as usual in the browser window that has opened. Nothing that you do there is recorded.</p>
        <footer>
          <Button isPrimary onPress={done}>
            I have signed in
          </Button>
        </footer>
      </Dialog>
    );
  }
  return (
    <Dialog title={`Sign in to ${host}`} onClose={onClose}>
      <p className="muted">
        Your sign-in stays on this computer and never goes into the archive. What is captured with it is marked as
        restricted.
      </p>
      {others > 0 && (
        <Message kind="warning">
          This is for {host} only. Sign in separately for the {formatCount(others, 'seed')} on other sites.
        </Message>
      )}
      {step === 'nothing' && (
        <Message kind="warning">The site left nothing by which it would know you. Try again.</Message>
      )}
      <div className="row">
        <Button isPrimary icon={AppWindow} onPress={() => attempt(browse())}>
          Sign in with a browser
        </Button>
      </div>
      <details>
        <summary>The site asks for a password in a box of the browser’s own</summary>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            const { user = '', password = '' } = Object.fromEntries(new FormData(event.currentTarget)) as Record<
              string,
              string
            >;
            attempt(
              api
                .call('signIn.withPassword', {
                  seeds,
                  user,
                  password,
                })
                .then(kept),
            );
          }}
        >
          <div className="fields">
            <label className="field">
              User name
              <input name="user" required autoComplete="off" />
            </label>
            <label className="field">
              Password
              <input name="password" type="password" autoComplete="off" />
            </label>
          </div>
          <div className="row">
            <Button type="submit">Use this password</Button>
          </div>
        </form>
      </details>
      <footer>
        <Button
          onPress={() =>
            attempt(api.call('signIn.forget', { seeds }).then(() => finish(`Your sign-in to ${host} is forgotten.`)))
          }
        >
          Forget my sign-in
        </Button>
        <Button onPress={onClose}>Cancel</Button>
      </footer>
    </Dialog>
  );
}
