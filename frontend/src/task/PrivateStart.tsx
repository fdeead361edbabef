import { useState } from 'react';
import { go } from '../bridge/go';
import { attempt } from '../bridge/problem';
import { Button } from '../ui/Button';
import { Confirm } from '../ui/Confirm';

/** Says what a private session is, and offers to bring the person's sign-ins into it. */
export function PrivateStart() {
  const [signedIn, setSignedIn] = useState(false);
  const signIn = async () => setSignedIn(await attempt(go.UseSignIns()));
  return (
    <>
      <p>
        Nothing of it goes to History, and nothing from Memory is used. It has a browser of its own, which keeps nothing
        {signedIn ? ' and has a copy of your sign-ins.' : ' and is signed in nowhere.'}
      </p>
      {!signedIn && (
        <Confirm
          trigger={<Button look="quiet">Use my sign-ins</Button>}
          title="Use your sign-ins here?"
          action="Use them"
          onConfirm={signIn}
        >
          Sites will then know who you are. They may keep what you search for, look at and put in the cart, and show it
          in your usual browser later. This computer still keeps nothing.
        </Confirm>
      )}
    </>
  );
}
