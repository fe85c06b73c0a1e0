import { Chat, NewChat } from './chat.js';
import { Monitor, Overview, Settings } from './home.js';
import { html, render } from './preact.js';
import { Notices, Sidebar, useTabTitle } from './shell.js';
import { state, useLiveState } from './state.js';

const VIEWS = new Map(Object.entries({ chat: Chat, new: NewChat, monitor: Monitor, settings: Settings }));

const Unpaired = () =>
  html`<main class="welcome">
    <img src="/assets/icon.svg" alt="" />
    <h1>This device is not paired</h1>
    <p class="faint">Run <code>rowbot devices pair</code> where rowbot runs, and open the link here.</p>
  </main>`;

function Page() {
  useLiveState();
  useTabTitle();
  if (state.connection === 'unpaired') return html`<${Unpaired} />`;
  if (state.connection === 'connecting' || !state.session) return null;
  return html`<a class="skip" href="#" onClick=${event => (event.preventDefault(), document.querySelector('main').focus())}>Skip to the content</a>
    <${Sidebar} />
    <main tabindex="-1"><${VIEWS.get(state.view) ?? Overview} key=${state.watched} /></main>
    <${Notices} />`;
}

document.querySelector('noscript').remove();
render(html`<${Page} />`, document.body);
