import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../e2e/harness/scratch.ts';
import { isOnNetworkMount, sharedPlaceOf } from './shared-place.ts';

test('a sync client is known by its folder or its marker, and not by its settings in a home folder', () => {
  const [home, marked] = [scratch(), scratch()];
  mkdirSync(join(home, '.dropbox'));
  writeFileSync(join(marked, '.dropbox'), '');
  expect(sharedPlaceOf(join(home, 'Documents', 'archive'))).toBeUndefined();
  expect(sharedPlaceOf(join(home, 'OneDrive - Library', 'archive'))).toContain('OneDrive');
  expect(sharedPlaceOf(join(marked, 'a', 'archive'))).toContain('Dropbox');
});

test('the innermost mount decides whether a path is on a network', () => {
  const linux =
    '/dev/sda1 / ext4 rw 0 0\nada@host: /mnt/my\\040files fuse.sshfs rw 0 0\n/dev/sdb1 /mnt/usb fuseblk rw 0 0';
  const mac = '/dev/disk3s1 on / (apfs, sealed)\n//ada@host/web on /Volumes/Web Archive (smbfs, nodev)';
  expect(isOnNetworkMount('/mnt/my files/archive', linux)).toBe(true);
  expect(isOnNetworkMount('/mnt/usb/archive', linux)).toBe(false);
  expect(isOnNetworkMount('/Volumes/Web Archive/one', mac)).toBe(true);
  expect(isOnNetworkMount('/Volumes/Web Archives', mac)).toBe(false);
});
