import { Back, Download, Message, MoreFilled, Refresh, Setting, Star } from "@element-plus/icons-vue";
import {
  ElButton,
  ElCheckbox,
  ElDatePicker,
  ElDialog,
  ElDropdown,
  ElDropdownItem,
  ElDropdownMenu,
  ElForm,
  ElFormItem,
  ElInput,
  ElInputOtp,
  ElInputTag,
  ElMenu,
  ElMenuItem,
  ElMessage,
  ElOption,
  ElRadio,
  ElRadioGroup,
  ElSegmented,
  ElSelect,
  ElSlider,
  ElSubMenu,
  ElSwitch,
  ElTable,
  ElTableColumn,
  ElTooltip,
  ElTree,
} from "element-plus";
import "element-plus/dist/index.css";
import "element-plus/theme-chalk/dark/css-vars.css";
import { type Component, type VNode, createApp, h, reactive, shallowRef, watchEffect } from "vue";

import * as content from "../shared/content.ts";
import "../shared/layout.css";
import * as store from "../shared/store.ts";

const { LABELS, TEXT } = content;
const TOOL_ICONS = { Refresh, Download, Settings: Setting };

const state = shallowRef(store.current());
store.subscribe(() => (state.value = store.current()));
watchEffect(() => document.documentElement.classList.toggle("dark", state.value.isDark));

type Name = content.Field | "line" | "area";
const form = reactive<Partial<Record<Name, unknown>>>({ seats: 0, reminders: false });
const keypad = reactive({ pin: "" });

/** What `v-model` compiles to. */
const model = (name: Name): Record<string, unknown> => ({
  modelValue: form[name],
  "onUpdate:modelValue": (value: unknown) => (form[name] = value),
});

const button = (text: string, props: object): VNode => h(ElButton, props, () => text);
const options = (names: string[]) => (): VNode[] =>
  names.map((name) => h(ElOption, { key: name, label: name, value: name }));

function field(name: content.Field, control: Component, props: object = {}, slot?: () => VNode[]): VNode {
  return h(
    "div",
    { id: name },
    h(ElFormItem, { label: LABELS[name] }, () => h(control, { ...model(name), ...props }, slot)),
  );
}

function navigation(): VNode {
  const items = (names: readonly string[]): VNode[] =>
    names.map((name) => h(ElMenuItem, { key: name, index: name }, () => name));
  return h(ElMenu, { mode: "horizontal", ellipsis: false }, () => [
    h(ElMenuItem, { index: "home" }, () => h("strong", TEXT.product)),
    ...items(content.PAGES),
    h(ElSubMenu, { index: TEXT.reports }, { title: () => TEXT.reports, default: () => items(content.REPORTS) }),
  ]);
}

function rowMenu({ row }: { row: content.Customer }): VNode {
  const items = (): VNode[] =>
    content.ROW_ACTIONS.map((action) => h(ElDropdownItem, { command: action }, () => action));
  return h(
    ElDropdown,
    { trigger: "click", onCommand: (action: content.RowAction) => store.actOn(row, action) },
    {
      default: () => h(ElButton, { icon: MoreFilled, text: true, size: "small" }),
      dropdown: () => h(ElDropdownMenu, items),
    },
  );
}

function rowActions(scope: { row: content.Customer }): VNode[] {
  const quick = (icon: Component): VNode => h(ElButton, { icon, link: true, class: "on-hover" });
  return [rowMenu(scope), quick(Message), quick(Star)];
}

function customers(): VNode {
  return h(ElTable, { data: [...state.value.customers], rowKey: "id" }, () => [
    ...content.COLUMNS.map(({ key, title }) =>
      h(ElTableColumn, { prop: key, label: title, minWidth: key === "name" || key === "email" ? 160 : 90 }),
    ),
    h(ElTableColumn, { label: TEXT.actions, width: 124 }, { default: rowActions }),
  ]);
}

// The tree reorders its own data.
const stages = reactive(content.STAGES.map((label) => ({ label })));
const staysFlat = (_dragged: unknown, _target: unknown, place: string): boolean => place !== "inner";

function keys(): VNode {
  const digit = (key: string): VNode =>
    button(key, { style: "margin: 0", onClick: () => (keypad.pin = store.withDigit(keypad.pin, key)) });
  const backspace = h(ElButton, {
    icon: Back,
    style: "margin: 0",
    onClick: () => (keypad.pin = keypad.pin.slice(0, -1)),
  });
  return h("div", [
    h("div", { class: "dots" }, store.dots(keypad.pin)),
    h("div", { class: "keys" }, [...content.DIGITS.map(digit), backspace]),
  ]);
}

function details(): VNode {
  return h(ElForm, { model: form, labelPosition: "top" }, () => [
    h("h2", TEXT.form),
    h("div", { class: "fields", style: "row-gap: 0" }, [
      field("company", ElInput),
      field("region", ElSelect, {}, options(content.REGIONS)),
      field("warehouse", ElSelect, { filterable: true }, options(content.WAREHOUSES)),
      field("modules", ElSelect, { multiple: true }, options(content.MODULES)),
      field("keywords", ElInputTag),
      field("renewal", ElDatePicker, { type: "date", placeholder: TEXT.chooseDate, defaultValue: content.FIRST_MONTH }),
      field("billing", ElRadioGroup, {}, () =>
        content.CYCLES.map((cycle) => h(ElRadio, { value: cycle }, () => cycle)),
      ),
      field("priority", ElSegmented, { options: content.PRIORITIES }),
      h(
        "div",
        { id: "newsletter" },
        h(ElFormItem, () => h(ElCheckbox, { ...model("newsletter"), label: LABELS.newsletter })),
      ),
      field("reminders", ElSwitch),
      field("seats", ElSlider, { max: content.MOST_SEATS }),
      field("verification", ElInputOtp, { length: content.CODE_LENGTH }),
      h("div", { id: "approval" }, h(ElFormItem, { label: LABELS.approval }, keys)),
    ]),
    button(TEXT.save, { type: "primary", onClick: () => ElMessage.success(TEXT.saved) }),
  ]);
}

function dialogs(): VNode[] {
  const { dialog, isDialogOpen, doomed } = state.value;
  const shown = (isOpen: boolean): object => ({ modelValue: isOpen, onClose: store.closeDialogs, width: 460 });
  const cancel = (): VNode => button(TEXT.cancel, { onClick: store.closeDialogs });
  return [
    h(
      ElDialog,
      { ...shown(isDialogOpen), title: dialog.title, onClosed: () => (form.line = form.area = "") },
      {
        default: () =>
          h(ElForm, { model: form, labelPosition: "top" }, () => [
            h(ElFormItem, { label: dialog.line }, () => h(ElInput, model("line"))),
            h(ElFormItem, { label: dialog.area }, () => h(ElInput, { ...model("area"), type: "textarea" })),
          ]),
        footer: () => [cancel(), button(TEXT.done, { type: "primary", onClick: store.closeDialogs })],
      },
    ),
    h(
      ElDialog,
      { ...shown(Boolean(doomed)), title: TEXT.deleteTitle },
      {
        default: () => h("span", TEXT.deleteWarning),
        footer: () => [cancel(), button(TEXT.delete, { type: "danger", onClick: store.confirmDeletion })],
      },
    ),
  ];
}

function screen(): VNode[] {
  const tool = (name: content.Tool): VNode =>
    h(ElTooltip, { content: name }, () => h(ElButton, { icon: TOOL_ICONS[name], circle: true }));
  return [
    h("nav", navigation()),
    h("main", { class: "columns" }, [
      h("section", [
        h("div", { class: "row" }, [
          h("h1", TEXT.heading),
          ...content.TOOLS.map(tool),
          button(TEXT.invite, { type: "primary", onClick: store.invite }),
        ]),
        customers(),
        h("h2", TEXT.stages),
        h(
          "div",
          { id: "stages" },
          h(ElTree, { data: stages, nodeKey: "label", draggable: true, allowDrop: staysFlat }),
        ),
      ]),
      details(),
    ]),
    ...dialogs(),
  ];
}

createApp({ render: screen }).mount("#app");
