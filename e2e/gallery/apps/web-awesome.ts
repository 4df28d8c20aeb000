import "@awesome.me/webawesome/dist/components/button/button.js";
import "@awesome.me/webawesome/dist/components/checkbox/checkbox.js";
import "@awesome.me/webawesome/dist/components/dialog/dialog.js";
import "@awesome.me/webawesome/dist/components/dropdown-item/dropdown-item.js";
import "@awesome.me/webawesome/dist/components/dropdown/dropdown.js";
import "@awesome.me/webawesome/dist/components/icon/icon.js";
import "@awesome.me/webawesome/dist/components/input/input.js";
import "@awesome.me/webawesome/dist/components/option/option.js";
import "@awesome.me/webawesome/dist/components/otp-input/otp-input.js";
import "@awesome.me/webawesome/dist/components/popup/popup.js";
import "@awesome.me/webawesome/dist/components/radio-group/radio-group.js";
import "@awesome.me/webawesome/dist/components/radio/radio.js";
import "@awesome.me/webawesome/dist/components/select/select.js";
import "@awesome.me/webawesome/dist/components/slider/slider.js";
import "@awesome.me/webawesome/dist/components/switch/switch.js";
import "@awesome.me/webawesome/dist/components/tag-input/tag-input.js";
import "@awesome.me/webawesome/dist/components/textarea/textarea.js";
import "@awesome.me/webawesome/dist/components/toast/toast.js";
import "@awesome.me/webawesome/dist/components/tooltip/tooltip.js";
import "@awesome.me/webawesome/dist/styles/webawesome.css";
import { registerIconLibrary } from "@awesome.me/webawesome/dist/webawesome.js";
import { type TemplateResult, html, render } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";

import * as content from "../shared/content.ts";
import "../shared/layout.css";
import * as store from "../shared/store.ts";

const { ICONS, LABELS, TEXT } = content;

registerIconLibrary("default", { resolver: (name) => `icons/${name}.svg` });

const local = { areReportsOpen: false, isSearching: false, warehouse: "", pin: "", dragged: "" };

function change(part: Partial<typeof local>): void {
  Object.assign(local, part);
  draw();
}

const options = (names: string[]): TemplateResult[] =>
  names.map((name) => html`<wa-option value=${name}>${name}</wa-option>`);

const navigation = (): TemplateResult => html`
  <nav class="wa-cluster" style="padding: 8px 24px; background: var(--wa-color-surface-lowered)">
    <strong>${TEXT.product}</strong>
    ${content.PAGES.map((page) => html`<wa-button appearance="plain" href="#${page}">${page}</wa-button>`)}
    <div @mouseenter=${() => change({ areReportsOpen: true })} @mouseleave=${() => change({ areReportsOpen: false })}>
      <wa-dropdown .open=${live(local.areReportsOpen)}>
        <wa-button slot="trigger" appearance="plain" with-caret>${TEXT.reports}</wa-button>
        ${content.REPORTS.map((name) => html`<wa-dropdown-item value=${name}>${name}</wa-dropdown-item>`)}
      </wa-dropdown>
    </div>
  </nav>
`;

type RowSelection = CustomEvent<{ item: { value: content.RowAction } }>;

const row = (customer: content.Customer): TemplateResult => html`
  <tr>
    ${content.COLUMNS.map(({ key }) => html`<td style="vertical-align: middle">${customer[key]}</td>`)}
    <td style="padding-block: 2px; white-space: nowrap">
      <wa-dropdown @wa-select=${(event: RowSelection) => store.actOn(customer, event.detail.item.value)}>
        <wa-button slot="trigger" appearance="plain" size="s"
          ><wa-icon name=${ICONS.more} label="More options"></wa-icon
        ></wa-button>
        ${content.ROW_ACTIONS.map((action) => html`<wa-dropdown-item value=${action}>${action}</wa-dropdown-item>`)}
      </wa-dropdown>
      <wa-button class="on-hover" appearance="plain" size="s"><wa-icon name=${ICONS.mail}></wa-icon></wa-button>
      <wa-button class="on-hover" appearance="plain" size="s"><wa-icon name=${ICONS.star}></wa-icon></wa-button>
    </td>
  </tr>
`;

const stage = (name: string): TemplateResult => html`
  <li
    class="row"
    style="padding: 6px; cursor: grab"
    draggable="true"
    @dragstart=${() => (local.dragged = name)}
    @dragover=${(event: DragEvent) => event.preventDefault()}
    @drop=${() => store.moveStage(local.dragged, name)}
  >
    <wa-icon name=${ICONS.grip}></wa-icon>${name}
  </li>
`;

/** The library's free edition has no combobox, so this one is put together from its parts. */
function warehouse(): TemplateResult {
  const matches = content.WAREHOUSES.filter((name) => name.toLowerCase().includes(local.warehouse.toLowerCase()));
  const search = (event: Event): void =>
    change({ warehouse: (event.target as HTMLInputElement).value, isSearching: true });
  return html`
    <wa-popup placement="bottom" sync="width" ?active=${local.isSearching}>
      <wa-input
        slot="anchor"
        label=${LABELS.warehouse}
        autocomplete="off"
        .value=${live(local.warehouse)}
        @input=${search}
        @blur=${() => change({ isSearching: false })}
      ></wa-input>
      <div
        role="listbox"
        aria-label=${LABELS.warehouse}
        style="background: var(--wa-color-surface-raised); box-shadow: var(--wa-shadow-m)"
        @mousedown=${(event: MouseEvent) => event.preventDefault()}
      >
        ${repeat(
          matches,
          (name) => name,
          (name) =>
            html`<wa-option @click=${() => change({ warehouse: name, isSearching: false })}>${name}</wa-option>`,
        )}
      </div>
    </wa-popup>
  `;
}

const keypad = (): TemplateResult => html`
  <div id="approval" role="group" aria-labelledby="approval-label">
    <div id="approval-label">${LABELS.approval}</div>
    <div class="dots">${store.dots(local.pin)}</div>
    <div class="keys">
      ${content.DIGITS.map((digit) => html`<wa-button appearance="outlined" size="s" @click=${() => change({ pin: store.withDigit(local.pin, digit) })}>${digit}</wa-button>`)}
      <wa-button appearance="plain" size="s" @click=${() => change({ pin: local.pin.slice(0, -1) })}
        ><wa-icon name=${ICONS.backspace} label=${TEXT.backspace}></wa-icon
      ></wa-button>
    </div>
  </div>
`;

function save(event: SubmitEvent): void {
  event.preventDefault();
  void document.querySelector("wa-toast")?.create(TEXT.saved, { variant: "success" });
}

const details = (): TemplateResult => html`
  <form @submit=${save}>
    <h2>${TEXT.form}</h2>
    <div class="fields">
      <div id="company"><wa-input name="company" label=${LABELS.company}></wa-input></div>
      <div id="region"><wa-select name="region" label=${LABELS.region}>${options(content.REGIONS)}</wa-select></div>
      <div id="warehouse">${warehouse()}</div>
      <div id="modules">
        <wa-select name="modules" label=${LABELS.modules} multiple with-clear>${options(content.MODULES)}</wa-select>
      </div>
      <div id="keywords"><wa-tag-input name="keywords" label=${LABELS.keywords}></wa-tag-input></div>
      <div id="renewal"><wa-input name="renewal" type="date" label=${LABELS.renewal}></wa-input></div>
      <div id="billing">
        <wa-radio-group name="billing" label=${LABELS.billing} orientation="horizontal">
          ${content.CYCLES.map((cycle) => html`<wa-radio value=${cycle}>${cycle}</wa-radio>`)}
        </wa-radio-group>
      </div>
      <div id="priority">
        <wa-radio-group name="priority" label=${LABELS.priority} orientation="horizontal">
          ${content.PRIORITIES.map((name) => html`<wa-radio appearance="button" value=${name}>${name}</wa-radio>`)}
        </wa-radio-group>
      </div>
      <div id="newsletter"><wa-checkbox name="newsletter">${LABELS.newsletter}</wa-checkbox></div>
      <div id="reminders"><wa-switch name="reminders">${LABELS.reminders}</wa-switch></div>
      <div id="seats">
        <wa-slider name="seats" label=${LABELS.seats} max=${content.MOST_SEATS} with-tooltip></wa-slider>
      </div>
      <div id="verification">
        <wa-otp-input name="verification" label=${LABELS.verification} length=${content.CODE_LENGTH}></wa-otp-input>
      </div>
      ${keypad()}
    </div>
    <wa-button type="submit" variant="brand">${TEXT.save}</wa-button>
  </form>
`;

const dialogs = ({ dialog, isDialogOpen, doomed }: store.State): TemplateResult => html`
  <wa-dialog label=${dialog.title} ?open=${isDialogOpen} @wa-after-hide=${store.closeDialogs}>
    <div class="wa-stack">
      <wa-input label=${dialog.line}></wa-input>
      <wa-textarea label=${dialog.area} rows="3"></wa-textarea>
    </div>
    <wa-button slot="footer" appearance="outlined" data-dialog="close">${TEXT.cancel}</wa-button>
    <wa-button slot="footer" variant="brand" data-dialog="close">${TEXT.done}</wa-button>
  </wa-dialog>
  <wa-dialog label=${TEXT.deleteTitle} ?open=${Boolean(doomed)} @wa-after-hide=${store.closeDialogs}>
    ${TEXT.deleteWarning}
    <wa-button slot="footer" appearance="outlined" data-dialog="close">${TEXT.cancel}</wa-button>
    <wa-button slot="footer" variant="danger" @click=${store.confirmDeletion}>${TEXT.delete}</wa-button>
  </wa-dialog>
`;

const tool = (name: content.Tool): TemplateResult => html`
  <wa-button id="tool-${name}" appearance="plain"><wa-icon name=${ICONS[name]} label=${name}></wa-icon></wa-button>
  <wa-tooltip for="tool-${name}">${name}</wa-tooltip>
`;

const screen = (state: store.State): TemplateResult => html`
  ${navigation()}
  <main class="columns">
    <section>
      <div class="row">
        <h1>${TEXT.heading}</h1>
        ${content.TOOLS.map(tool)}
        <wa-button appearance="plain"><wa-icon name=${ICONS.filter}></wa-icon></wa-button>
        <wa-button appearance="plain"><wa-icon name=${ICONS.print}></wa-icon></wa-button>
        <wa-button variant="brand" @click=${store.invite}>${TEXT.invite}</wa-button>
      </div>
      <table>
        <thead>
          <tr>
            ${content.COLUMNS.map(({ title }) => html`<th>${title}</th>`)}
            <th>${TEXT.actions}</th>
          </tr>
        </thead>
        <tbody>
          ${repeat(state.customers, ({ id }) => id, row)}
        </tbody>
      </table>
      <h2>${TEXT.stages}</h2>
      <ul id="stages">
        ${repeat(state.stages, (name) => name, stage)}
      </ul>
    </section>
    ${details()}
  </main>
  ${dialogs(state)}
  <wa-toast></wa-toast>
`;

function draw(): void {
  document.documentElement.classList.toggle("wa-dark", store.current().isDark);
  render(screen(store.current()), document.getElementById("app") as HTMLElement);
}

store.subscribe(draw);
draw();
