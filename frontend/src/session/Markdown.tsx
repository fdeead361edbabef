import { Children, memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Scroller } from '../ui/Scroller';
import { plain } from '../ui/text';
import { Text } from './Text';

/** Past these, parsing could hold up the window, and Stop with it, so the answer is shown as it was written. */
const longest = 20_000;
const tooDeep = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){20}|[*_[]{100}/m;

interface Inner {
  children?: ReactNode;
}

/** Entities are decoded by now, so this is where text is made plain and handles become chips. */
function texts(children: ReactNode) {
  return Children.map(children, (child) =>
    typeof child !== 'string' ? child : child.includes('{{secret:') ? <Text>{child}</Text> : plain(child),
  );
}

const textIn =
  (Tag: 'p' | 'li' | 'strong' | 'em' | 'del' | 'code' | 'td' | 'th') =>
  ({ children, style }: Inner & { style?: object }) => <Tag style={style}>{texts(children)}</Tag>;

/** Headings are the cards' alone, so that an answer cannot pose as one. */
const heading = ({ children }: Inner) => (
  <p>
    <strong>{texts(children)}</strong>
  </p>
);

const components: Components = {
  ...Object.fromEntries((['p', 'li', 'strong', 'em', 'del', 'code', 'td', 'th'] as const).map((t) => [t, textIn(t)])),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, heading])),
  // A link shows where it leads, and leads nowhere.
  a: ({ children, href = '' }) => (
    <>
      {texts(children)}
      {href && href !== children && <span className="muted"> ({plain(href)})</span>}
    </>
  ),
  img: ({ alt }) => <span className="muted">[picture{alt ? `: ${plain(alt)}` : ''}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  table: ({ children }) => (
    <Scroller className="table">
      <table>{children}</table>
    </Scroller>
  ),
};

/** A model's answer. HTML in it is shown as text, and nothing in it loads or can be followed. */
export const Markdown = memo(({ children }: { children: string }) => (
  <div className="markdown">
    {children.length > longest || tooDeep.test(children) ? (
      <p className="verbatim">{texts(children)}</p>
    ) : (
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
        {plain(children)}
      </ReactMarkdown>
    )}
  </div>
));
