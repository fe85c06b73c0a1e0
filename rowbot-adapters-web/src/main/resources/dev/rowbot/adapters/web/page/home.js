// Overview, Monitor and Settings.

import { api } from './api.js';
import { Approvals } from './approval.js';
import { Delivered } from './files.js';
import { Job } from './job.js';
import { html, useState } from './preact.js';
import { Header } from './shell.js';
import { attempt, linkTo, state, useFetched } from './state.js';
import { Empty, Fold, Rows, Since, Warning } from './widgets.js';

const CARDS_AT_ONCE = 20;
const STATUSES = { running: 'Working', waiting: 'Waiting', failed: 'Failed', interrupted: 'Stopped', budget_spent: 'Budget spent' };

const View = ({ title, children }) => html`<${Header} title=${title} /><div class="scroll"><div class="column">${children}</div></div>`;

const Group = ({ title, aside, children }) =>
  html`<section class="group" aria-label=${title}>
    <header><h2>${title}</h2>${aside}</header>
    ${children}
  </section>`;

export function Overview() {
  const recent = state.conversations.slice(0, 8);
  return html`<${View} title="Overview">
    <${NeedsYou} />
    <${Delivered} files=${state.deliveries?.filter(file => file.url).slice(0, 5)} />
    <${Group} title="Recent conversations" aside=${html`<a class="button" href="#/new">New chat</a>`}>
      ${recent.length
        ? html`<div class="card rows">
            ${recent.map(
              ({ id, title, status, updated }) => html`<a key=${id} href=${linkTo(id)}>
                <span class="clipped grow">${title || id}</span>
                ${STATUSES[status] && html`<span class="chip ${status === 'running' ? 'accent' : 'remark'}">${STATUSES[status]}</span>`}
                <small class="faint when"><${Since} time=${updated} /></small>
              </a>`,
            )}
          </div>`
        : html`<${Empty} icon="plus">None yet. Those that you start in the terminal show here too.<//>`}
    <//>
  <//>`;
}

function NeedsYou() {
  const [wanted, setOffset] = useState(0);
  const count = state.attention?.count ?? 0;
  const offset = wanted < count ? wanted : 0;
  const page = useFetched(`approvals?offset=${offset}&limit=${CARDS_AT_ONCE}`, count, state.attention?.latest?.id);
  const end = Math.min(count, offset + CARDS_AT_ONCE);
  const pager = html`<small class="faint">${offset + 1}–${end} of ${count.toLocaleString('en')}</small>
    <button disabled=${offset === 0} onClick=${() => setOffset(offset - CARDS_AT_ONCE)}>Older</button>
    <button disabled=${end === count} onClick=${() => setOffset(end)}>Newer</button>`;
  return html`<${Group} title="Needs you" aside=${count > CARDS_AT_ONCE && pager}>
    ${page && (page.count ? html`<${Approvals} cards=${page.approvals} />` : html`<${Empty} icon="check">Nothing is waiting for you.<//>`)}
  <//>`;
}

export function Monitor() {
  const { processes, warnings } = state.processes;
  const running = processes.filter(job => job.state === 'running');
  const finished = processes.filter(job => job.state !== 'running');
  const cards = jobs => jobs.map(job => html`<${Job} key=${job.id} job=${job} />`);
  const stopAll = html`<button onClick=${() => attempt(() => api('POST', 'processes/stop'))}>Stop all</button>`;
  return html`<${View} title="Monitor">
    ${warnings.length > 0 && html`<${Group} title="Start-up warnings">${warnings.map(text => html`<${Warning}>${text}<//>`)}<//>`}
    <${Group} title="Background processes" aside=${running.length > 0 && stopAll}>
      ${running.length ? cards(running) : html`<${Empty} icon="pulse">Nothing is running in the background.<//>`}
      ${finished.length > 0 && html`<${Fold} summary="Recently finished (${finished.length})"><div class="group">${cards(finished)}</div><//>`}
    <//>
  <//>`;
}

export function Settings() {
  const settings = useFetched('settings');
  const isThis = ({ id }) => id === state.session.device.id;
  const signOut = html`<button onClick=${() => attempt(() => api('DELETE', 'session'))}>Sign out here</button>`;
  const devices = settings?.devices.map(({ id, name, paired }) => ({ id, title: name, detail: `${id} · paired ${new Date(paired).toLocaleDateString(undefined, { dateStyle: 'medium' })}` }));
  return html`<${View} title="Settings">
    ${settings &&
    [{ title: 'Devices', note: 'Pair and revoke them in the terminal, with rowbot devices.', rows: devices }, ...settings.sections].map(
      ({ title, note, rows }) => html`<${Group} title=${title}>
        <p class="faint">${note}</p>
        <${Rows} rows=${rows} action=${row => isThis(row) && signOut} />
      <//>`,
    )}
  <//>`;
}
