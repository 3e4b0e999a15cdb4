import { patchWombat } from './wombat.ts';

const ZONED_METHODS = ['getTimezoneOffset', 'toString', 'toTimeString'];

/** A page keeps the capture's date, but has its reader's chance and time zone. The lookup allows for both. */
export function mendReadings(): void {
  // wombat's generator has so few values that a page's tokens come out short, and repeat.
  patchWombat('initSeededRandom', () => {});
  patchWombat('initCryptoRandom', () => {});
  // wombat calls the reader's local time UTC, which puts every time that a page derives from it out by hours.
  patchWombat('initDateOverride', (wombat, args, original) => {
    const { prototype } = wombat.$wbwindow.Date;
    const natives = ZONED_METHODS.map((name) => [name, Reflect.get(prototype, name)]);
    original(...args);
    Object.assign(prototype, Object.fromEntries(natives));
  });
}
