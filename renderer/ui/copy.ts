/** Returns whether it worked. The window is denied every permission, and so the Clipboard API. */
export function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): boolean {
  field?.select();
  return document.execCommand('copy');
}
