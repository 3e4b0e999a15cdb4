import type { Session, WebContents } from 'electron';

/** A new session begins to download a dictionary, even with its checker off, unless it has no language. */
export function stopSpellChecker(session: Session): void {
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
}

/** A person may make a video fill the screen. A hidden tab gets no permission at all. */
function isGranted(contents: WebContents | null, permission: string): boolean {
  return permission === 'fullscreen' && contents !== null && !contents.isOffscreen();
}

/** Sends all of a session's traffic to one proxy, but for the `direct` hosts. */
export async function confineSession(session: Session, proxyPort: number, direct: string[] = []): Promise<void> {
  session.setPermissionRequestHandler((contents, permission, decide) => decide(isGranted(contents, permission)));
  session.setPermissionCheckHandler(isGranted);
  await session.setProxy({
    mode: 'fixed_servers',
    proxyRules: `127.0.0.1:${proxyPort}`,
    proxyBypassRules: ['<-loopback>', ...direct].join(','),
  });
}

/** No page opens a window by itself. `onWindowWanted` may open one of ours in its place. */
export function confineContents(contents: WebContents, onWindowWanted?: (url: string) => void): void {
  contents.setWindowOpenHandler(({ url }) => {
    onWindowWanted?.(url);
    return { action: 'deny' };
  });
  // Otherwise Electron may pick the first device for the page.
  contents.on('select-bluetooth-device', (event, _devices, choose) => {
    event.preventDefault();
    choose('');
  });
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
}
