// Finds out whether a folder lies on a network share or is synced. SQLite's log and our lock hold in neither place.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statfsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { realPath } from './real-path.ts';

/** Linux's statfs gives these types for NFS, SMB, CIFS, SMB2, AFS, Coda, Ceph, Lustre and 9P. */
const NETWORK_TYPES = [
  0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x5346414f, 0x73757245, 0x00c36400, 0x0bd00bd0, 0x01021997,
];
const FUSE_TYPE = 0x65735546;
const NETWORK_SYSTEMS = /^(?:nfs|smbfs|afpfs|webdav|fuse\.(?:sshfs|rclone|gvfsd-fuse|glusterfs|s3fs|davfs))$/;

/** A client is known by the name of its top folder, or by a file that it keeps there. */
const SYNC_CLIENTS = [
  { client: 'Dropbox', folder: /^Dropbox(?: \(.+\))?$/, markers: ['.dropbox', '.dropbox.cache'] },
  { client: 'OneDrive', folder: /^OneDrive(?: ?-.+)?$/, markers: ['.849C9593-D756-4E56-8D6E-42412F2A707B'] },
  { client: 'Google Drive', folder: /^(?:Google ?Drive(?:-.+)?|My Drive)$/, markers: ['.tmp.drivedownload'] },
  { client: 'iCloud', folder: /^(?:iCloud ?Drive|Mobile Documents)$/, markers: [] },
  { client: 'Nextcloud', folder: /^Nextcloud$/, markers: ['.nextcloudsync.log'] },
  { client: 'ownCloud', folder: /^ownCloud$/, markers: ['.owncloudsync.log'] },
  { client: 'Syncthing', markers: ['.stfolder'] },
  { client: 'Resilio Sync', markers: [join('.sync', 'ID')] },
  { client: 'Synology Drive', markers: ['.SynologyWorkingDirectory'] },
  { client: 'a cloud service', folder: /^CloudStorage$/, markers: [] },
];

function hasMarker(folder: string, marker: string): boolean {
  const path = join(folder, marker);
  // A folder of this name holds the client's own settings, in the user's home.
  return existsSync(path) && (marker !== '.dropbox' || statSync(path).isFile());
}

function syncClientOf(folder: string): string | undefined {
  const found = SYNC_CLIENTS.find((known) => {
    return known.folder?.test(basename(folder)) || known.markers.some((marker) => hasMarker(folder, marker));
  });
  return found?.client ?? (dirname(folder) === folder ? undefined : syncClientOf(dirname(folder)));
}

/** Tells whether a list of mounts, in the layout of /proc/mounts or of macOS's `mount`, puts a path on a network. */
export function isOnNetworkMount(path: string, table: string): boolean {
  const mounts = table.split('\n').flatMap((line) => {
    const [, place, system] = /^.+? on (\/.*) \(([^,)]+)/.exec(line) ?? /^\S+ (\/\S*) (\S+)/.exec(line) ?? [];
    return place && system ? { place: place.replaceAll('\\040', ' ').replace(/\/?$/, '/'), system } : [];
  });
  const around = mounts.filter(({ place }) => `${path}/`.startsWith(place));
  return NETWORK_SYSTEMS.test(around.sort((one, other) => one.place.length - other.place.length).at(-1)?.system ?? '');
}

function isOnNetwork(path: string): boolean {
  try {
    // The real path of a mapped drive is its UNC path.
    if (process.platform === 'win32') return path.startsWith('\\\\');
    if (process.platform === 'darwin') {
      const isOnStartDisk = statSync(path).dev === statSync('/Users').dev;
      return !isOnStartDisk && isOnNetworkMount(path, execFileSync('/sbin/mount', { encoding: 'utf8' }));
    }
    const type = statfsSync(path).type >>> 0;
    if (type === FUSE_TYPE) return isOnNetworkMount(path, readFileSync('/proc/mounts', 'utf8'));
    return NETWORK_TYPES.includes(type);
  } catch {
    return false;
  }
}

/** Returns words such as "on a network share", or undefined for a folder that only this computer uses. */
export function sharedPlaceOf(folder: string): string | undefined {
  const path = realPath(folder);
  if (isOnNetwork(path)) return 'on a network share';
  const client = syncClientOf(path);
  return client && `in a folder that ${client} syncs`;
}
