import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { follow } from './session/live';
import { App } from './shell/App';

// A link or file that is dropped on the window would be loaded in its place.
for (const name of ['dragover', 'drop']) window.addEventListener(name, (event) => event.preventDefault());

follow();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
