// Knows the way to each place in the window, so that a journey only has to name it.
const TABS_OF = {
  Add: ['Import', 'Harvest', 'E-prints'],
  Share: ['Export', 'Publish', 'Deposits', 'Serve'],
  Storage: ['Fixity', 'Back up', 'Trash', 'Takedowns', 'Analysers'],
  'Latest capture': ['Pages', 'Findings', 'Review', 'Report', 'Compare'],
};

/** Opens a screen or a tab. `Captures` is the latest capture, and a capture's tab stays with the one on show. */
export async function openPlace(window, name) {
  const sidebar = window.getByRole('navigation', { name: 'Main' });
  const press = (label) => sidebar.getByRole('button', { name: label, exact: true }).click();
  const screen = Object.keys(TABS_OF).find((label) => TABS_OF[label].includes(name));
  if (!screen) return press(name === 'Captures' ? 'Latest capture' : name);
  const tab = window.getByRole('tab', { name, exact: true });
  if (!(await tab.isVisible())) await press(screen);
  await tab.click();
}
