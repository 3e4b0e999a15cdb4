import {
  type CaptureView,
  type Screen,
  SECTIONS_OF,
  type Section,
  type SectionedScreen,
  useApp,
  WHOLE_ARCHIVE,
} from './store.ts';

/** A null collection is the whole archive, and a null capture the latest. */
export type Destination =
  | { screen: Screen }
  | { section: Section }
  | { collection: string | null }
  | { capture: string | null; view?: CaptureView; site?: string }
  | { site: string };

export function screenOf(section: Section): SectionedScreen {
  const screens = Object.keys(SECTIONS_OF) as SectionedScreen[];
  return screens.find((screen) => SECTIONS_OF[screen].some((own) => own === section)) ?? 'add';
}

export function goTo(destination: Destination): void {
  const { scope, sections } = useApp.getState();
  if ('section' in destination) {
    const screen = screenOf(destination.section);
    useApp.setState({ screen, sections: { ...sections, [screen]: destination.section } });
  } else if ('capture' in destination) {
    const { capture, view = 'pages', site } = destination;
    useApp.setState({
      screen: 'capture',
      capture,
      captureView: view,
      scope: site ? { collection: null, site } : scope,
    });
  } else if ('site' in destination) {
    const site = { collection: null, site: destination.site };
    useApp.setState({ screen: 'site', scope: site, capture: null, replaying: null });
  } else if ('collection' in destination) {
    useApp.setState({ screen: 'overview', scope: { collection: destination.collection, site: null }, capture: null });
  } else {
    // The overview of one site is that site's page.
    useApp.setState({ screen: destination.screen === 'overview' && scope.site ? 'site' : destination.screen });
  }
}

/** Shows another view of the capture that was last chosen. */
export function showCaptureView(view: CaptureView): void {
  goTo({ capture: useApp.getState().capture, view });
}

/** Stops narrowing, and stays on the screen. */
export function widenScope(): void {
  useApp.setState(({ screen }) => ({ scope: WHOLE_ARCHIVE, screen: screen === 'site' ? 'overview' : screen }));
}
