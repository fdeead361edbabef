import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { Button } from '../ui/Button';
import { Popover } from '../ui/Popover';

/** Each way to export a session. Go asks where to save it. */
const formats: { label: string; save: (id: string) => Promise<unknown> }[] = [
  { label: 'Decisions and receipts (CSV)', save: (id) => go.ExportDecisions(id) },
  { label: 'The whole journal (JSON Lines)', save: (id) => go.Export(id) },
];

export function Export({ id }: { id: string }) {
  return (
    <Popover label="Export" trigger={<Button>Export</Button>}>
      {(close) =>
        formats.map(({ label, save }) => (
          <Button
            key={label}
            onClick={() => {
              close();
              attempt(save(id));
            }}
          >
            {label}
          </Button>
        ))
      }
    </Popover>
  );
}
