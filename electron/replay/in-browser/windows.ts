/** Returns the window and all within it. A page may have a `length` or a `frames` of its own. */
export function windowsIn(window: Window): Window[] {
  const found = [window];
  try {
    for (let at = 0; window[at]; at++) found.push(...windowsIn(window[at] as Window));
  } catch {
    // A frame that shows the browser's error page cannot be read.
  }
  return found;
}
