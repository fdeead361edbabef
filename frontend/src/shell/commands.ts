import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import type { Command } from '../bridge/types';
import { useLive } from '../session/live';
import { show, useNavigation } from './navigation';

export const textSizes = [80, 90, 100, 115, 130, 150, 175, 200];

function resizeText(pick: (now: number) => number | undefined) {
  const { look } = useLive.getState().state;
  attempt(go.SetLook({ ...look, textSize: pick(look.textSize) ?? look.textSize }));
}

/** Moves focus once the view that holds the field has rendered. */
function focusSoon(id: string) {
  setTimeout(() => document.getElementById(id)?.focus());
}

export function newSession(isPrivate: boolean) {
  show('task');
  focusSoon('message');
  return attempt(go.NewSession(isPrivate));
}

/** Carries out what the person chose in the menu. */
export function runCommand(command: Exclude<Command, 'confirm-quit'>) {
  switch (command) {
    case 'new':
    case 'new-private':
      return newSession(command === 'new-private');
    case 'write':
      show('task');
      return focusSoon('message');
    case 'search':
      if (useNavigation.getState().view !== 'inspect') show('history');
      return focusSoon('search');
    case 'take-over':
      return attempt(useLive.getState().view.task === 'paused' ? go.Resume() : go.TakeOver());
    case 'show-page':
      return attempt(go.ShowPage());
    case 'larger':
      return resizeText((now) => textSizes.find((size) => size > now));
    case 'smaller':
      return resizeText((now) => textSizes.findLast((size) => size < now));
    case 'actual-size':
      return resizeText(() => 100);
    default:
      return show(command);
  }
}
