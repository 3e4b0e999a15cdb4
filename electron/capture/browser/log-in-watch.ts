import { unescape as percentDecode } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Tab } from './tab.ts';

const REPORT_MS = 50;
const LOGGING_IN_MS = 5000;
const REPORT = '__stillwebPassword';
const REPORTING_SCRIPT = `for (const type of ['input', 'change', 'formdata', 'click']) addEventListener(type, () => {
  document.querySelectorAll('input[type=password]').forEach((field, at) => {
    if (field.value) globalThis.${REPORT}?.(location.host + location.pathname + at + '\\n' + field.value);
  });
}, true);`;

/** Notices when the person at a window logs in. It lasts as long as the window, whose cookies do too. */
export class LogInWatch {
  /** The window has been logged in, or has shown what was. All that is kept of it from then on is restricted. */
  isRestricted = false;
  /** Holds the typed passwords by page and field. They are never written anywhere. */
  private readonly passwords = new Map<string, string>();
  private typedAt = 0;

  async watch(tab: Tab): Promise<void> {
    tab.on('Runtime.bindingCalled', (event) => this.notePassword(event));
    await Promise.all([tab.send('Runtime.enable'), tab.send('Runtime.addBinding', { name: REPORT })]);
    await tab.addScript(REPORTING_SCRIPT);
  }

  /** Tells whether the text holds a password that was typed here, however a form or script would encode it. */
  async holdsPassword(text: string): Promise<boolean> {
    // The page's report travels beside its request, and may come a moment after it.
    await sleep(REPORT_MS);
    const spellings = [text, percentDecode(text.replaceAll('+', ' ')), percentDecode(text)];
    return [...this.passwords.values()].some((password) => {
      return spellings.some(
        (spelled) => spelled.includes(password) || spelled.includes(JSON.stringify(password).slice(1, -1)),
      );
    });
  }

  /** A script may send a password hashed, so the moments after typing one are secret too. */
  get isLoggingIn(): boolean {
    return Date.now() - this.typedAt < LOGGING_IN_MS;
  }

  private notePassword(event: unknown): void {
    const [field = '', password = ''] = (event as { payload: string }).payload.split('\n');
    if (password !== '') this.passwords.set(field, password);
    this.typedAt = Date.now();
  }
}
