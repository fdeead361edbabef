import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { PlayTour } from '../replay/ReplayNote';
import { useLive } from '../session/live';
import { Button } from '../ui/Button';
import { Section } from '../ui/Section';
import { Checks } from './Checks';
import { ModelChoices } from './ModelChoices';
import './settings.css';

/** The first run: what Chaperone is, the choice of a model, and whether this computer is ready. */
export function Welcome() {
  const shop = useLive((live) => live.state.shops?.[0]);
  return (
    <div className="page">
      <div className="welcome stack">
        <h2 className="slogan">
          Hand over the shopping.
          <br />
          Keep the last word.
        </h2>
        <p className="muted">Chaperone uses the tools that a site offers, and asks you before anything is bought.</p>
        <Section title="Choose a model">
          <ModelChoices />
        </Section>
        {shop && (
          <Section title="Or look around first">
            <p className="muted">
              The practice shop works like a real one, but no money moves. The tour is a recorded purchase there, which
              needs no model.
            </p>
            <PlayTour />
            <Button large onClick={() => attempt(go.OpenPage(shop.url).then(go.ShowPage))}>
              Open the practice shop
            </Button>
          </Section>
        )}
        <Checks atOnce />
      </div>
    </div>
  );
}
