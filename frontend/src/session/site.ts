import { host } from '../ui/text';
import { useLive } from './live';

/** The practice shop that an address or an origin belongs to, if any. */
export function practiceShopAt(address: string) {
  return useLive.getState().state.shops?.find(({ url }) => `${address}/`.startsWith(`${url}/`));
}

/** What to call a site: its host, or the name of one of Chaperone's own shops, which no host can spell. */
export function siteName(address: string, mark = ' (practice)'): string {
  const shop = practiceShopAt(address);
  return shop ? shop.name + mark : host(address);
}

/** Puts the practice shops' names in place of their origins in one of Chaperone's own sentences. */
export function withSiteNames(sentence: string): string {
  const shops = useLive.getState().state.shops ?? [];
  return shops.reduce((text, { url }) => text.replaceAll(url, siteName(url)), sentence);
}
