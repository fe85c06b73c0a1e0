// What surrounds every view: the sidebar, the header and the floating notices.

import { html, useEffect, useState } from './preact.js';
import { dismiss, linkTo, state, useFetched } from './state.js';
import { counted, Icon, IconButton } from './widgets.js';

const LISTED = 50;
const NOTICE_ICONS = { approval: 'bell', delivery: 'phone', message: 'bell', error: 'warning' };

const waitingInWords = count => `${counted(count, 'approval')} ${count === 1 ? 'is' : 'are'} waiting`;

/** Always there on a wide screen. On a narrow one it is a popover, which the header's button opens. */
export function Sidebar() {
  const [limit, setLimit] = useState(LISTED);
  const older = useFetched(limit > LISTED ? `conversations?limit=${limit}` : null, state.conversations);
  const conversations = older ?? state.conversations;
  const waiting = state.attention?.count;
  const running = state.processes.processes.filter(job => job.state === 'running').length;
  const link = (view, icon, label, extra) =>
    html`<a href="#/${view}" aria-current=${state.view === view ? 'page' : null}><${Icon} name=${icon} /><span class="grow">${label}</span>${extra}</a>`;
  return html`<nav id="sidebar" popover="auto" aria-label="rowbot" onClick=${event => event.target.closest('a') && event.currentTarget.hidePopover()}>
    <p class="brand"><img src="/assets/icon.svg" alt="" />rowbot</p>
    ${link('new', 'plus', 'New chat')} ${link('overview', 'home', 'Overview')}
    ${link('monitor', 'pulse', 'Monitor', running > 0 && html`<span class="chip">${running}</span>`)} ${link('settings', 'settings', 'Settings')}
    <h2>Conversations</h2>
    <div class="conversations">
      ${conversations.map(
        ({ id, title, status }) => html`<a key=${id} href=${linkTo(id)} aria-current=${state.watched === id ? 'page' : null}>
          <span class="clipped grow">${title || id}</span>
          ${['running', 'waiting'].includes(status) && html`<span class="dot ${status}" role="img" aria-label=${status} />`}
        </a>`,
      )}
      ${conversations.length === limit && html`<button class="plain" onClick=${() => setLimit(limit + 200)}>Show older</button>`}
    </div>
    ${waiting > 0 && html`<a class="attention" href="#/overview"><${Icon} name="bell" />${waitingInWords(waiting)}</a>`}
  </nav>`;
}

export function Header({ title, subtitle, children }) {
  const waiting = state.attention?.count;
  return html`<header class="top">
      <span class="narrow-only"><${IconButton} icon="menu" label="Menu" popovertarget="sidebar" /></span>
      <div class="grow">
        <h1 class="clipped">${title}</h1>
        ${subtitle && html`<small class="faint clipped">${subtitle}</small>`}
      </div>
      ${waiting > 0 && html`<a class="attention narrow-only" href="#/overview" aria-label=${waitingInWords(waiting)}><${Icon} name="bell" />${waiting}</a>`}
      ${children}
    </header>
    ${state.connection === 'lost' && html`<p class="banner" role="status">rowbot does not answer. Trying again…</p>`}`;
}

export const Notices = () =>
  html`<div class="notices" aria-live="polite">
    ${state.notices.map(
      notice => html`<div key=${notice.id} class="notice for-${notice.kind}">
        <${Icon} name=${NOTICE_ICONS[notice.kind]} />
        <span class="grow">${notice.text}</span>
        ${notice.href && html`<a href=${notice.href} onClick=${() => dismiss(notice.id)}>${notice.action}</a>`}
        <${IconButton} icon="close" label="Dismiss" onClick=${() => dismiss(notice.id)} />
      </div>`,
    )}
  </div>`;

/** The tab says what needs the user and what goes on, so that it can be watched from another. */
export function useTabTitle() {
  const { attention, conversations, conversation, processes } = state;
  const working = conversations.filter(({ status }) => status === 'running');
  const handsOff = conversation?.level === 'hands-off' && working.some(({ id }) => id === conversation.id);
  const recording = processes.processes.some(job => job.kind === 'recording' && job.state === 'running');
  const title = [attention?.count && `(${attention.count}) Needs you`, recording && 'Recording', handsOff && 'Hands-off', working.length && 'Working', 'rowbot']
    .filter(Boolean)
    .join(' · ');
  useEffect(() => void (document.title = title), [title]);
}
