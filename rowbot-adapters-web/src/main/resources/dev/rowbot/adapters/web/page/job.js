// The card of a background process, a recording or a video edit.

import { api } from './api.js';
import { Files } from './files.js';
import { html, useEffect, useLayoutEffect, useRef, useState } from './preact.js';
import { attempt, linkTo, state, titleOf, useFetched } from './state.js';
import { Dialog, Fold, Icon, useClock } from './widgets.js';

/** The stream carries the running jobs and the last to end. An older one is asked for, and if it is forgotten only `files` remain. */
export function JobById({ id, files }) {
  const [stored, setStored] = useState();
  const live = state.processes.processes.find(job => job.id === id);
  useEffect(() => void (live || api('GET', `processes/${id}`).then(setStored, () => setStored(null))), [Boolean(live)]);
  const job = live ?? stored;
  return html`${job && html`<${Job} job=${job} />`}<${Files} files=${job?.files.length ? job.files : files} />`;
}

export function Job({ job }) {
  const [reading, setReading] = useState(false);
  const running = job.state === 'running';
  const percent = running && job.progress.match(/(\d+) ?%/)?.[1];
  return html`<article class="card job" aria-label=${job.title}>
    <span class="dot ${job.state}" />
    <div class="grow">
      <p class=${job.kind === 'command' ? 'title mono' : 'title'}>${job.title}</p>
      <p class="faint status">${job.status}</p>
      ${percent && html`<progress max="100" value=${percent} aria-label="Progress" />`}
      ${job.conversation !== state.watched && html`<a class="clipped" href=${linkTo(job.conversation)}>${titleOf(job.conversation)}</a>`}
    </div>
    <div class="buttons">
      <button class="plain" onClick=${() => setReading(true)}>View output</button>
      ${running && html`<button onClick=${() => attempt(() => api('POST', `processes/${job.id}/stop`))}><${Icon} name="stop" />Stop</button>`}
    </div>
    ${reading && html`<${Output} job=${job} onClose=${() => setReading(false)} />`}
  </article>`;
}

function Output({ job, onClose }) {
  const output = useFetched(`processes/${job.id}/output`, job.state, useClock(job.state === 'running'));
  const box = useRef();
  useLayoutEffect(() => box.current.scrollTo(0, box.current.scrollHeight), [output?.text]);
  const facts = [job.id, job.pid && `process number ${job.pid}`, job.exitCode !== null && `exit code ${job.exitCode}`];
  return html`<${Dialog} title="Output" onClose=${onClose}>
    <p class="faint">${job.title}: ${job.status}</p>
    <pre class="excerpt tall" tabindex="0" ref=${box}>${output?.start ? '…' : ''}${output && (output.text || 'No output yet.')}</pre>
    <${Fold} summary="Details"><p class="faint">${facts.filter(Boolean).join(' · ')}</p><//>
  <//>`;
}
