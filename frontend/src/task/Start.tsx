import { EyeOff, ShoppingBag } from 'lucide-react';
import { Host } from '../session/Host';
import { useLive } from '../session/live';
import { practiceShopAt } from '../session/site';
import { KeyNotice } from '../settings/CurrentModel';
import { useNavigation } from '../shell/navigation';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { PrivateStart } from './PrivateStart';
import { SiteList } from './Sites';

const examples = [
  'Get me a two-person tent under 300 EUR',
  'Compare the three lightest sleeping bags',
  'What is in my cart?',
];

function suggest(text: string) {
  useNavigation.setState({ typed: text });
  document.getElementById('message')?.focus();
}

/** A session in which nothing has happened yet. */
export function Start() {
  const { page, tools } = useLive((live) => live.view);
  const { private: isPrivate, serving, opening, browserClosed } = useLive((live) => live.state);
  const url = !browserClosed && page?.url.startsWith('http') ? page.url : undefined;
  const title = serving ? 'Waiting for your agent' : isPrivate ? 'A private session' : 'What can I get you?';
  return (
    <div className="page">
      <Empty icon={isPrivate ? EyeOff : ShoppingBag} title={title}>
        {isPrivate && <PrivateStart />}
        {serving ? (
          <p>Its calls show here, and you decide on the ones that matter.</p>
        ) : url ? (
          <p>
            <Host origin={url} /> is open.{' '}
            {tools.length > 0
              ? 'Say what you need; you are asked before anything is bought.'
              : 'This page offers no tools, so the assistant can only read it.'}
          </p>
        ) : opening ? (
          <p>Opening the browser…</p>
        ) : (
          <>
            <p>Open a shop, or name one in your task.</p>
            <SiteList />
          </>
        )}
        {url &&
          practiceShopAt(url) &&
          examples.map((text) => (
            <Button key={text} large onClick={() => suggest(text)}>
              {text}
            </Button>
          ))}
      </Empty>
      <KeyNotice />
    </div>
  );
}
