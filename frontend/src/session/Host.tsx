import { siteName } from './site';

/** A site's name. It is never cut short, as its end says whose it is. */
export function Host({ origin }: { origin: string }) {
  return <strong dir="ltr">{siteName(origin)}</strong>;
}
