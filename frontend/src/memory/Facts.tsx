import { Pencil, Trash2 } from 'lucide-react';
import { useRef, useState } from 'react';
import { go } from '../bridge/go';
import { useQuery } from '../bridge/useQuery';
import { Button } from '../ui/Button';
import { LineEditor } from '../ui/LineEditor';
import { Failure } from '../ui/Notice';
import { Section } from '../ui/Section';
import { clip, plain } from '../ui/text';

/** The facts that each task starts with. */
export function Facts() {
  const { data: facts, error, loading, change } = useQuery(go.Facts);
  const [editing, setEditing] = useState<number>();
  const adder = useRef<HTMLDivElement>(null);
  // The button that had the focus goes away with its row.
  const leaveRow = (done = true) => {
    if (done) {
      setEditing(undefined);
      adder.current?.querySelector('input')?.focus();
    }
    return done;
  };
  return (
    <Section
      title="What the assistant remembers"
      hint="Each task starts with these. Nothing is added without your yes."
    >
      <Failure error={error} />
      {facts?.length ? (
        <ul className="divided">
          {facts.map(({ id, fact }) => (
            <li key={id}>
              {editing === id ? (
                <LineEditor
                  label="Fact"
                  action="Save"
                  initial={fact}
                  onSave={(text) => change(go.EditFact(id, text)).then(leaveRow)}
                  onCancel={leaveRow}
                />
              ) : (
                <div className="row tight">
                  <bdi className="grow">{plain(fact)}</bdi>
                  <Button look="quiet" icon={Pencil} label={`Edit: ${clip(fact, 40)}`} onClick={() => setEditing(id)} />
                  <Button
                    look="quiet"
                    icon={Trash2}
                    label={`Forget: ${clip(fact, 40)}`}
                    onClick={() => change(go.ForgetFact(id)).then(leaveRow)}
                  />
                </div>
              )}
            </li>
          ))}
        </ul>
      ) : (
        !loading && <p className="muted">Nothing yet. Add your sizes, or brands that you like.</p>
      )}
      <div ref={adder}>
        <LineEditor
          label="New fact"
          placeholder="My shoe size is 42"
          action="Add"
          onSave={(text) => change(go.AddFact(text))}
        />
      </div>
    </Section>
  );
}
