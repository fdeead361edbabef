import { Badge } from '../ui/Badge';
import { plain, splitHandles } from '../ui/text';
import { useHandle } from './handles';

function Handle({ handle, inControl }: { handle: string; inControl?: boolean }) {
  const { held, shared, label, value, toggle } = useHandle(handle);
  if (shared) return <bdi>{shared}</bdi>;
  if (!held || inControl) return <Badge tone="secret">{label}</Badge>;
  return (
    <button type="button" className="badge" data-tone="secret" title={value ? 'Hide' : 'Reveal'} onClick={toggle}>
      <bdi>{value ?? label}</bdi>
    </button>
  );
}

/**
 * Text from a page, a model or a person, as text. Each handle in it is a button that reveals its value.
 * Inside another control, which cannot hold a button, set `inControl`: the handle then only shows its label.
 */
export function Text({ children, inControl }: { children: string; inControl?: boolean }) {
  return (
    <bdi>
      {splitHandles(plain(children)).map((part, i) =>
        // biome-ignore lint/suspicious/noArrayIndexKey: parts of one text never move
        i % 2 ? <Handle key={i + part} handle={part} inControl={inControl} /> : part,
      )}
    </bdi>
  );
}
