import { Check, Globe, Store } from 'lucide-react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { useQuery } from '../bridge/useQuery';
import { countTools, isDerived } from '../session/derived';
import { useLive } from '../session/live';
import { siteName } from '../session/site';
import { Text } from '../session/Text';
import { titleOf } from '../session/wording';
import { Badge } from '../ui/Badge';
import { LineEditor } from '../ui/LineEditor';
import { Popover } from '../ui/Popover';
import { clip, host } from '../ui/text';

/** The open tabs, the practice shops, and a field for any other site. */
export function SiteList({ onChosen }: { onChosen?: () => void }) {
  const page = useLive((live) => live.view.page);
  const shops = useLive((live) => live.state.shops);
  const tabs = useQuery(go.Pages, [page]).data?.filter((tab) => tab.url.startsWith('http')) ?? [];
  const choose = (intent: Promise<void>) => {
    onChosen?.();
    return attempt(intent);
  };
  return (
    <>
      <ul className="sites">
        {tabs.map((tab) => (
          <li key={tab.url}>
            <button type="button" aria-current={tab.url === page?.url} onClick={() => choose(go.OpenPage(tab.url))}>
              {tab.url === page?.url ? <Check aria-hidden /> : <Globe aria-hidden />}
              <Text inControl>{clip(tab.title, 50)}</Text>
              <span className="muted small">{host(tab.url)}</span>
            </button>
          </li>
        ))}
        {shops
          ?.filter((shop) => !tabs.some((tab) => tab.url.startsWith(`${shop.url}/`)))
          .map((shop) => (
            <li key={shop.url}>
              <button type="button" onClick={() => choose(go.OpenPage(shop.url))}>
                <Store aria-hidden />
                <span>{shop.name}</span>
                <span className="muted small">Practice shop: no money moves</span>
              </button>
            </li>
          ))}
      </ul>
      <LineEditor
        label="Address of a site"
        placeholder="shop.example.com"
        action="Open"
        onSave={(address) => choose(go.OpenPage(address))}
      />
    </>
  );
}

export function SitePicker() {
  const url = useLive((live) => live.view.page?.url);
  const name = url?.startsWith('http') ? siteName(url, '') : 'Choose a site';
  const trigger = (
    <button type="button" className="badge" data-tone="plain" title="Choose a site">
      <Globe aria-hidden />
      {name}
    </button>
  );
  return (
    <Popover label="Sites" trigger={trigger}>
      {(close) => <SiteList onChosen={close} />}
    </Popover>
  );
}

/** What the current tab offers, by title. */
export function ToolsChip() {
  const tools = useLive((live) => live.view.tools);
  if (tools.length === 0) return null;
  const trigger = (
    <button type="button" className="badge" data-tone="plain">
      {countTools(tools)}
    </button>
  );
  return (
    <Popover label="Tools on this page" trigger={trigger}>
      {() => (
        <>
          <h2>What the assistant can do on this page</h2>
          {tools.some(isDerived) && (
            <p className="muted small">
              Chaperone derives the tools that this shop does not offer. You place the order yourself, in its checkout.
            </p>
          )}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too */}
          <ul className="stack tool-list" tabIndex={0}>
            {tools.map((tool) => (
              <li key={tool.id} className="row">
                <bdi className="grow">{titleOf({ title: tool.title, tool: tool.name })}</bdi>
                {isDerived(tool) && !tools.every(isDerived) && <Badge>Derived</Badge>}
                {tool.sensitive && <Badge tone="secret">Private data</Badge>}
                {tool.class === 'change' && <Badge>Asks first</Badge>}
                {tool.class === 'consequential' && <Badge tone="warn">Asks each time</Badge>}
              </li>
            ))}
          </ul>
        </>
      )}
    </Popover>
  );
}
