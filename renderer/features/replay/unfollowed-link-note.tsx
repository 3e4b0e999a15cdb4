import { X } from 'lucide-react';
import { IconButton } from '../../ui/button.tsx';

/** Shows where a link such as `mailto:` leads, since the pane starts no other program. */
export function UnfollowedLinkNote({ url, onClose }: { url: string; onClose: () => void }) {
  return (
    <div className="row unfollowed-link" role="status">
      <span className="muted">This link is not to a web page:</span>
      <code className="clip spacer" title={url}>
        {url}
      </code>
      <IconButton icon={X} label="Dismiss" onPress={onClose} />
    </div>
  );
}
