import { useState } from 'react';
import { go } from '../bridge/go';
import { useQuery } from '../bridge/useQuery';
import { StepLine } from '../session/Step';
import { Button } from '../ui/Button';
import { Failure } from '../ui/Notice';
import { Section } from '../ui/Section';
import { plain, sentence } from '../ui/text';

/** What `chaperone doctor` finds. Testing the model costs a request, so with one it waits for the button. */
export function Checks({ atOnce = false }: { atOnce?: boolean }) {
  const [wanted, setWanted] = useState(atOnce);
  const { data, error, loading, reload } = useQuery(async () => (wanted ? go.Doctor() : null), [wanted]);
  // The welcome is there because no model is, and says so itself.
  const shown = data?.filter(({ name }) => !atOnce || name !== 'Model');
  const checking = wanted && loading;
  return (
    <Section title="Is everything ready?">
      <div className="stack" role="status">
        {shown?.map(({ name, ok, detail }) => (
          <StepLine key={name} status={{ text: ok ? 'ready' : 'not yet', tone: ok ? 'good' : 'warn' }}>
            <strong>{name}</strong>
            {(!ok || !atOnce) && <p>{sentence(plain(detail))}</p>}
          </StepLine>
        ))}
      </div>
      <Failure error={error} />
      <div className="row">
        <Button busy={checking} onClick={wanted ? reload : () => setWanted(true)}>
          {checking ? 'Checking…' : wanted ? 'Check again' : 'Check browser and model'}
        </Button>
      </div>
    </Section>
  );
}
