import { messageOf, Problem } from '../../shared/problem.ts';
import { installedBrowser } from '../capture/browser/installed-browser.ts';
import type { Browser, BrowserSource, LaunchOptions } from '../capture/browser/tab.ts';
import type { Certificate } from '../capture/network/certificate.ts';
import { VERSION } from '../installation.ts';
import type { Host } from './engine.ts';
import type { SelfTestResult } from './sample-site.ts';

const FAILED = 'The built-in browser failed the self-test.';

/** Returns why no installed browser can be used, or undefined if one can. */
function whyNoneInstalled(): string | undefined {
  try {
    return void installedBrowser.check();
  } catch (error) {
    return messageOf(error);
  }
}

/** Tests the host's own Chromium before its first use, and gives an installed browser in its place if it fails. */
export class TestedBrowser implements BrowserSource {
  private testing: Promise<SelfTestResult> | undefined;
  private readonly stopping = new AbortController();
  private hasTold = false;

  constructor(
    private readonly host: Pick<Host, 'profile' | 'emit'>,
    private readonly builtIn: BrowserSource,
  ) {}

  /** Whether there is a browser is known only after the test. */
  check(): void {}

  async launch(certificate: Certificate, options?: LaunchOptions): Promise<Browser> {
    return (await this.choose()).launch(certificate, options);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.testing?.catch(() => {});
  }

  private async choose(): Promise<BrowserSource> {
    const { selfTest } = this.host.profile.settings;
    const known = selfTest?.version === VERSION ? selfTest.result : undefined;
    const result = await (this.testing ?? known ?? this.test());
    if (result === 'passed') return this.builtIn;
    const lack = whyNoneInstalled();
    if (lack && result === 'noPictures') return this.builtIn;
    if (lack) {
      // The failure may have been a power cut, so without a choice the next capture tests again.
      this.host.profile.update({ selfTest: undefined });
      throw new Problem(`${FAILED} ${lack}`);
    }
    if (!this.hasTold)
      this.host.emit('notice', {
        message: `${FAILED} Stillweb captures with the browser that is installed on this computer.`,
      });
    this.hasTold = true;
    return installedBrowser;
  }

  /** The profile says "failed" until the test is over, so a crash of the whole app counts as a failure. */
  private test(): Promise<SelfTestResult> {
    const { profile } = this.host;
    const run = async () => {
      const { testBrowser } = await import('./self-test.ts');
      let result: SelfTestResult | undefined;
      profile.update({ selfTest: { version: VERSION, result: 'failed' } });
      try {
        result = await testBrowser(this.builtIn, profile, this.stopping.signal);
        return result;
      } finally {
        profile.update({ selfTest: result && { version: VERSION, result } });
      }
    };
    this.testing = run().finally(() => (this.testing = undefined));
    return this.testing;
  }
}
