import { host } from '../ui/text';
import { useLive } from './live';

/** What to call a site: its host, or the name of one of Chaperone's own shops, which no host can spell. */
export function siteName(address: string, mark = ' (practice)'): string {
  const shop = useLive.getState().state.shops?.find(({ url }) => `${address}/`.startsWith(`${url}/`));
  return shop ? shop.name + mark : host(address);
}
