// A turn's tool steps: one line, which opens into a line for each call, which opens into its details.

import { api } from './api.js';
import { Delivered, Files } from './files.js';
import { JobById } from './job.js';
import { html } from './preact.js';
import { attempt, linkTo, state, useFetched } from './state.js';
import { App, counted, Fold, Icon, indented, Part } from './widgets.js';

const MARKS = { done: 'check', failed: 'close', refused: 'close', skipped: 'dash', waiting: 'shield', unknown: 'warning' };

function tally(words) {
  const counts = new Map();
  words.filter(Boolean).forEach(word => counts.set(word, (counts.get(word) ?? 0) + 1));
  return [...counts];
}

/** Only what went otherwise than planned, or ran unasked, has the colour of a warning. */
const Remark = ({ step, count }) =>
  html`<span class="chip ${step.status === 'done' && step.approval !== 'hands_off' ? '' : 'remark'}">${count} ${step.remark}</span>`;

export function Steps({ steps }) {
  const isApp = name => steps.some(step => step.app === name);
  const names = tally(steps.map(step => step.app ?? step.tool)).map(
    ([name, count]) => html`<span>${isApp(name) ? html`<${App} name=${name} />` : name}${count > 1 && ` ×${count}`}</span>`,
  );
  const summary = html`<b>${counted(steps.length, 'step')}</b>
    ${tally(steps.map(step => step.remark)).map(([remark, count]) => html`<${Remark} step=${steps.find(step => step.remark === remark)} count=${count} />`)}
    <span class="names clipped">${names}</span>`;
  return html`<${Fold} class="steps" summary=${summary}>
    <ol>
      ${steps.map(step => html`<li key=${step.id}><${Fold} summary=${html`<${StepLine} step=${step} />`}><${Opened} step=${step} /><//></li>`)}
    </ol>
  <//>`;
}

export function StepLine({ step }) {
  const underWay = !MARKS[step.status] && state.conversation?.status === 'running';
  return html`<span class="step-line">
    <span class="mark ${step.status}" role="img" aria-label=${step.status}>
      ${underWay ? html`<span class="spinner" />` : html`<${Icon} name=${MARKS[step.status] ?? 'dash'} />`}
    </span>
    ${step.app && html`<${App} name=${step.app} />`}
    <b>${step.tool}</b>
    <span class="clipped faint">${step.summary !== step.tool && step.summary}</span>
    ${step.remark && html`<${Remark} step=${step} />`}
  </span>`;
}

function Opened({ step }) {
  const whole = useFetched(`conversations/${state.watched}/steps/${step.id}`, step.status, step.approval);
  if (!whole) return null;
  return html`<div class="opened">
    <p class="faint">${whole.clearance}</p>
    <h4>Call</h4>
    <${Part} kind="content" text=${indented(whole.arguments)} />
    ${whole.parts.filter(part => step.receipts.every(({ text }) => text !== part.text)).map(part => html`<${Part} ...${part} />`)}
    ${whole.output && html`<h4>Result</h4><${Part} kind="content" text=${whole.output} />`}
    <${Files} files=${whole.images.filter(image => step.files.every(file => file.url !== image.url))} />
    ${step.child && html`<a href=${linkTo(step.child)}>Open the child agent's conversation</a>`}
  </div>`;
}

/** What stays in sight of a folded step. */
export function Outcome({ step }) {
  const sent = state.deliveries?.filter(file => file.step === step.id);
  if (sent?.length) return html`<${Delivered} files=${sent} />`;
  const hasJob = step.receipts.some(part => part.kind === 'job');
  const sendInstead = () => attempt(() => api('POST', `conversations/${state.watched}/steps/${step.id}/send-to-devices`));
  return html`${step.receipts.map(part => (part.kind === 'job' ? html`<${JobById} id=${part.text} files=${step.files} />` : html`<${Part} ...${part} />`))}
    ${!hasJob && html`<${Files} files=${step.files} />`}
    ${step.offersDevices && html`<p><button onClick=${sendInstead}><${Icon} name="phone" />Send to your devices instead</button></p>`}`;
}
