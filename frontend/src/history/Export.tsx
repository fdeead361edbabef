import { go } from '../bridge/go';
import { attemptSave } from '../bridge/problem';
import { Button } from '../ui/Button';
import { Popover } from '../ui/Popover';

/** Each way to export a session. Go asks where to save it. */
const formats = {
  decisions: 'Decisions and receipts (CSV)',
  html: 'One page for a bug report (HTML)',
  jsonl: 'The recording, to run again (JSON Lines)',
  evals: 'An eval case (evals.json)',
};

export function Export({ id }: { id: string }) {
  return (
    <Popover label="Export" trigger={<Button>Export</Button>}>
      {(close) =>
        Object.entries(formats).map(([format, label]) => (
          <Button
            key={label}
            onClick={() => {
              close();
              attemptSave(go.Export(id, format));
            }}
          >
            {label}
          </Button>
        ))
      }
    </Popover>
  );
}
