import { EyeOff } from 'lucide-react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { siteName } from '../session/site';
import { titleOf } from '../session/wording';
import { Button } from '../ui/Button';
import { Confirm } from '../ui/Confirm';

interface Props {
  origin: string;
  tool: string;
  title?: string;
  /** Leaves the button's words out, for a row of a list. */
  compact?: boolean;
  onMarked?: () => void;
}

/** Marks a tool as sensitive, which erases what it has returned from History. */
export function MarkTool({ origin, tool, title, compact, onMarked }: Props) {
  const name = titleOf({ title, tool });
  const trigger = compact ? (
    <Button look="quiet" icon={EyeOff} label={`Mark as sensitive: ${name}`} />
  ) : (
    <Button icon={EyeOff}>Mark as sensitive</Button>
  );
  return (
    <Confirm
      trigger={trigger}
      title="Mark this tool as sensitive?"
      action="Mark and erase"
      onConfirm={() => attempt(go.SetRule(origin, tool, 'sensitive')).then(onMarked)}
    >
      What “<bdi>{name}</bdi>” on {siteName(origin)} returns is then kept from the assistant and from History. In each
      session in which the assistant or you called it, all from that call on is erased for good, but for an outline:
      messages, results, pictures, and the lines and numbers of orders. Totals stay. Where only Chaperone read it for a
      card, its answer is erased and the receipt keeps its lines and number.
    </Confirm>
  );
}
