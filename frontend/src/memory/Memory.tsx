import { Section } from '../ui/Section';
import { Facts } from './Facts';
import { GrantList, useGrants } from './Grants';
import { Rules } from './Rules';

/** What Chaperone keeps between tasks and what it may do unasked. All of it can be changed while a task runs. */
export function Memory() {
  const grants = useGrants();
  return (
    <div className="page">
      {grants.list.length > 0 && (
        <Section title="Allowed for this task" hint="These end with the task. A purchase always asks.">
          <GrantList {...grants} />
        </Section>
      )}
      <Facts />
      <Rules />
    </div>
  );
}
