import {
  Calendar,
  Check,
  ChevronDown,
  Delete,
  Download,
  Ellipsis,
  Funnel,
  GripVertical,
  Mail,
  Printer,
  RefreshCw,
  Settings,
  Star,
} from "lucide-react";
import {
  AlertDialog,
  Checkbox,
  Dialog,
  DropdownMenu,
  Label,
  NavigationMenu,
  Popover,
  RadioGroup,
  Select,
  Slider,
  Switch,
  Toast,
  ToggleGroup,
} from "radix-ui";
import { type ReactNode, useState } from "react";
import { DayPicker } from "react-day-picker";
import "react-day-picker/style.css";
import ReactSelect, { type Theme } from "react-select";
import CreatableSelect from "react-select/creatable";

import * as content from "../shared/content.ts";
import "../shared/layout.css";
import { CodeInput, SortableStages, mount, useStore } from "../shared/react.tsx";
import * as store from "../shared/store.ts";
import "./radix.css";

const { LABELS, TEXT } = content;
const TOOL_ICONS = { Refresh: <RefreshCw />, Download: <Download />, Settings: <Settings /> };

const options = (names: string[]): { value: string; label: string }[] =>
  names.map((name) => ({ value: name, label: name }));

const selectTheme = (theme: Theme): Theme => ({
  ...theme,
  colors: {
    ...theme.colors,
    primary: "var(--accent)",
    primary25: "var(--muted)",
    neutral0: "var(--surface)",
    neutral10: "var(--muted)",
    neutral20: "var(--line)",
    neutral80: "var(--text)",
  },
});

function Navigation(): ReactNode {
  const link = (name: string): ReactNode => (
    <NavigationMenu.Link key={name} className="item" href={`#${name}`}>
      {name}
    </NavigationMenu.Link>
  );
  return (
    <header className="row">
      <strong>{TEXT.product}</strong>
      <NavigationMenu.Root>
        <NavigationMenu.List className="row">
          {content.PAGES.map((page) => (
            <NavigationMenu.Item key={page}>{link(page)}</NavigationMenu.Item>
          ))}
          <NavigationMenu.Item>
            <NavigationMenu.Trigger className="button plain">
              {TEXT.reports} <ChevronDown aria-hidden />
            </NavigationMenu.Trigger>
            <NavigationMenu.Content className="popup below">{content.REPORTS.map(link)}</NavigationMenu.Content>
          </NavigationMenu.Item>
        </NavigationMenu.List>
      </NavigationMenu.Root>
    </header>
  );
}

function RowMenu({ customer }: { customer: content.Customer }): ReactNode {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger asChild>
        <button className="button plain" aria-label="Open menu">
          <Ellipsis />
        </button>
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup" align="end">
          {content.ROW_ACTIONS.map((action) => (
            <DropdownMenu.Item key={action} className="item" onSelect={() => store.actOn(customer, action)}>
              {action}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Customers(): ReactNode {
  const { customers } = useStore();
  return (
    <table>
      <thead>
        <tr>
          {content.COLUMNS.map(({ key, title }) => (
            <th key={key}>{title}</th>
          ))}
          <th>{TEXT.actions}</th>
        </tr>
      </thead>
      <tbody>
        {customers.map((customer) => (
          <tr key={customer.id}>
            {content.COLUMNS.map(({ key }) => (
              <td key={key}>{customer[key]}</td>
            ))}
            <td>
              <RowMenu customer={customer} />
              <button className="button plain quick">
                <Mail />
              </button>
              <button className="button plain quick">
                <Star />
              </button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Its control takes the id `NAME-input`, or else is labelled by `NAME-label`. */
function Field({ name, children }: { name: content.Field; children: ReactNode }): ReactNode {
  return (
    <div id={name} className="field">
      <Label.Root id={`${name}-label`} htmlFor={`${name}-input`}>
        {LABELS[name]}
      </Label.Root>
      {children}
    </div>
  );
}

function RenewalDate(): ReactNode {
  const [day, setDay] = useState<Date>();
  const [isOpen, setOpen] = useState(false);
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger id="renewal-input" className="button wide">
        {day?.toLocaleDateString("en-US", { dateStyle: "long" }) ?? TEXT.chooseDate} <Calendar />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="popup" align="start">
          <DayPicker
            mode="single"
            defaultMonth={day ?? content.FIRST_MONTH}
            selected={day}
            onSelect={(chosen) => {
              setDay(chosen);
              setOpen(false);
            }}
          />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function Keypad(): ReactNode {
  const [pin, setPin] = useState("");
  return (
    <div role="group" aria-labelledby="approval-label">
      <div className="dots">{store.dots(pin)}</div>
      <div className="keys">
        {content.DIGITS.map((digit) => (
          <button key={digit} type="button" className="button" onClick={() => setPin(store.withDigit(pin, digit))}>
            {digit}
          </button>
        ))}
        <button type="button" className="button" aria-label={TEXT.backspace} onClick={() => setPin(pin.slice(0, -1))}>
          <Delete />
        </button>
      </div>
    </div>
  );
}

function Details(): ReactNode {
  const [isSaved, setSaved] = useState(false);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        setSaved(true);
      }}
    >
      <h2>{TEXT.form}</h2>
      <div className="fields">
        <Field name="company">
          <input id="company-input" className="input" />
        </Field>
        <Field name="region">
          <Select.Root name="region">
            <Select.Trigger id="region-input" className="button wide">
              <Select.Value placeholder={TEXT.choose} />
              <Select.Icon>
                <ChevronDown />
              </Select.Icon>
            </Select.Trigger>
            <Select.Portal>
              <Select.Content className="popup" position="popper">
                <Select.Viewport>
                  {content.REGIONS.map((name) => (
                    <Select.Item key={name} value={name} className="item">
                      <Select.ItemText>{name}</Select.ItemText>
                      <Select.ItemIndicator>
                        <Check />
                      </Select.ItemIndicator>
                    </Select.Item>
                  ))}
                </Select.Viewport>
              </Select.Content>
            </Select.Portal>
          </Select.Root>
        </Field>
        <Field name="warehouse">
          <ReactSelect
            inputId="warehouse-input"
            name="warehouse"
            options={options(content.WAREHOUSES)}
            theme={selectTheme}
          />
        </Field>
        <Field name="modules">
          <ReactSelect
            isMulti
            inputId="modules-input"
            name="modules"
            options={options(content.MODULES)}
            theme={selectTheme}
          />
        </Field>
        <Field name="keywords">
          <CreatableSelect isMulti inputId="keywords-input" name="keywords" theme={selectTheme} />
        </Field>
        <Field name="renewal">
          <RenewalDate />
        </Field>
        <Field name="billing">
          <RadioGroup.Root className="row" name="billing" aria-labelledby="billing-label">
            {content.CYCLES.map((cycle) => (
              <div key={cycle} className="row">
                <RadioGroup.Item id={`billing-${cycle}`} value={cycle} className="box round">
                  <RadioGroup.Indicator className="bullet" />
                </RadioGroup.Item>
                <label htmlFor={`billing-${cycle}`}>{cycle}</label>
              </div>
            ))}
          </RadioGroup.Root>
        </Field>
        <Field name="priority">
          <ToggleGroup.Root type="single" className="row" aria-labelledby="priority-label">
            {content.PRIORITIES.map((name) => (
              <ToggleGroup.Item key={name} value={name} className="button">
                {name}
              </ToggleGroup.Item>
            ))}
          </ToggleGroup.Root>
        </Field>
        <div id="newsletter" className="row">
          <Checkbox.Root id="newsletter-input" className="box">
            <Checkbox.Indicator>
              <Check />
            </Checkbox.Indicator>
          </Checkbox.Root>
          <label htmlFor="newsletter-input">{LABELS.newsletter}</label>
        </div>
        <div id="reminders" className="row">
          <Switch.Root id="reminders-input" className="switch">
            <Switch.Thumb className="thumb" />
          </Switch.Root>
          <label htmlFor="reminders-input">{LABELS.reminders}</label>
        </div>
        <Field name="seats">
          <Slider.Root className="slider" name="seats" max={content.MOST_SEATS}>
            <Slider.Track className="track">
              <Slider.Range className="range" />
            </Slider.Track>
            <Slider.Thumb className="thumb" aria-label={LABELS.seats} />
          </Slider.Root>
        </Field>
        <Field name="verification">
          <CodeInput id="verification-input" />
        </Field>
        <Field name="approval">
          <Keypad />
        </Field>
      </div>
      <button className="button primary">{TEXT.save}</button>
      <Toast.Root className="popup" open={isSaved} onOpenChange={setSaved}>
        <Toast.Title className="item">{TEXT.saved}</Toast.Title>
      </Toast.Root>
    </form>
  );
}

function Dialogs(): ReactNode {
  const { dialog, isDialogOpen, doomed } = useStore();
  return (
    <>
      <Dialog.Root open={isDialogOpen} onOpenChange={store.closeDialogs}>
        <Dialog.Portal>
          <Dialog.Overlay className="overlay" />
          <Dialog.Content className="popup dialog" aria-describedby={undefined}>
            <Dialog.Title>{dialog.title}</Dialog.Title>
            <label className="field">
              {dialog.line}
              <input className="input" />
            </label>
            <label className="field">
              {dialog.area}
              <textarea className="input" rows={3} />
            </label>
            <div className="row">
              <Dialog.Close className="button">{TEXT.cancel}</Dialog.Close>
              <Dialog.Close className="button primary">{TEXT.done}</Dialog.Close>
            </div>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <AlertDialog.Root open={Boolean(doomed)} onOpenChange={store.closeDialogs}>
        <AlertDialog.Portal>
          <AlertDialog.Overlay className="overlay" />
          <AlertDialog.Content className="popup dialog">
            <AlertDialog.Title>{TEXT.deleteTitle}</AlertDialog.Title>
            <AlertDialog.Description>{TEXT.deleteWarning}</AlertDialog.Description>
            <div className="row">
              <AlertDialog.Cancel className="button">{TEXT.cancel}</AlertDialog.Cancel>
              <AlertDialog.Action className="button primary" onClick={store.confirmDeletion}>
                {TEXT.delete}
              </AlertDialog.Action>
            </div>
          </AlertDialog.Content>
        </AlertDialog.Portal>
      </AlertDialog.Root>
    </>
  );
}

mount(
  <Toast.Provider>
    <Navigation />
    <main className="columns">
      <section>
        <div className="row">
          <h1>{TEXT.heading}</h1>
          {content.TOOLS.map((tool) => (
            <button key={tool} className="button" aria-label={tool}>
              {TOOL_ICONS[tool]}
            </button>
          ))}
          <button className="button">
            <Funnel />
          </button>
          <button className="button">
            <Printer />
          </button>
          <button className="button primary" onClick={store.invite}>
            {TEXT.invite}
          </button>
        </div>
        <Customers />
        <h2>{TEXT.stages}</h2>
        <ul id="stages" className="field">
          <SortableStages
            draw={(stage, props) => (
              <li className="row input" {...props}>
                <GripVertical /> {stage}
              </li>
            )}
          />
        </ul>
      </section>
      <Details />
    </main>
    <Dialogs />
    <Toast.Viewport className="toasts" />
  </Toast.Provider>,
);
