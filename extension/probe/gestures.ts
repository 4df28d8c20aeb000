/**
 * Reports what the person does, during a walkthrough or a recording. It listens passively, on the
 * window of each frame, and never looks at a value or at any key but Enter, Tab, Esc and the space bar.
 */
namespace Gestures {
  /** `navigate` comes only when the page itself goes somewhere, and not from the address bar. */
  declare const navigation: EventTarget;

  interface NavigateEvent extends Event {
    readonly navigationType: string;
    readonly destination: { readonly sameDocument: boolean };
    readonly downloadRequest: string | null;
  }

  const TYPES = "pointerdown pointerup click keydown keyup beforeinput input focusout focus blur scroll pagehide".split(
    " ",
  );
  const KEYS: (Wire.Key | " ")[] = ["Enter", "Tab", "Escape", " "];
  /** The space bar presses these, and the browser makes no click for it. */
  const CUSTOM_CONTROLS = `:is([role=button], [role=checkbox], [role=switch], [role=radio], [role=tab], [role=option],
    [role^=menuitem]):not(button, input, :read-write)`;
  /** In pixels, and in milliseconds. */
  const DRAG = 12;
  const DOUBLE_PRESS = 400;
  /** No event tells that the focus has gone into a frame from the panel, or from another frame. */
  const FRAME_INTERVAL = 200;

  export interface Listener {
    /** `roots` are those of the last reading, so frames that came since are heard too. */
    listen(roots: Dom.Root[]): void;
    stop(): void;
  }

  interface Press {
    readonly x: number;
    readonly y: number;
    readonly at: number;
    readonly moment: Promise<Moments.Moment>;
  }

  export function create(
    registry: Elements.Registry,
    moments: Moments.Moments,
    isOurs: (node: Node) => boolean,
  ): Listener {
    let watchers: Watch.Watcher[] = [];
    let press: Press | undefined;
    let lastPress: Press | undefined;
    let entered: Element | undefined;
    let focusedFrame: Element | null = null;
    let timer = 0;
    let isEnterDown = false;
    let scrolling: { pane: Element; newest: Wire.ElementId } | undefined;

    function report(kind: Wire.GestureKind, moment: Promise<Moments.Moment>): void {
      const pane = scrolling?.pane;
      const scrolled = scrolling &&
        pane && {
          pane: pane === Dom.rootElement(document) ? null : (registry.knownId(pane) ?? null),
          x: Math.round(Dom.scrollLeft(pane)),
          y: Math.round(Dom.scrollTop(pane)),
          newest: scrolling.newest,
        };
      scrolling = undefined;
      moments.report(kind, moment, scrolled);
    }

    /** The page gets the press first. A card that moved between down and up could take it away. */
    function release(x: number, y: number): void {
      if (!press) return;
      const isNear = (other: Press): boolean => Math.hypot(x - other.x, y - other.y) < DRAG;
      const twice = lastPress !== undefined && isNear(lastPress) && press.at - lastPress.at < DOUBLE_PRESS;
      report({ type: "press", twice, dragged: !isNear(press) }, press.moment);
      // As in the browser, the third of three quick presses is a first again.
      lastPress = twice ? undefined : press;
      press = undefined;
      entered = undefined;
    }

    function pressKey(event: KeyboardEvent, element: Element): void {
      const key = KEYS.find((known) => known === event.key);
      isEnterDown = key === "Enter";
      if (!key || event.isComposing || event.repeat) return;
      if (key !== " ") {
        report({ type: "key", key }, moments.take(element));
        entered = undefined;
      } else if (Dom.matches(element, CUSTOM_CONTROLS)) {
        report({ type: "press", twice: false, dragged: false }, moments.take(element));
      }
    }

    /** Each field is reported once, so not even the number of keys is known. A box is reported each time. */
    function enter(event: Event, element: Element): void {
      const isToggle = Dom.matches(element, "input:is([type=checkbox i], [type=radio i])");
      // Enter in a search box sends `beforeinput` and changes nothing.
      const isSubmit = event.type === "beforeinput" && Dom.matches(element, "input");
      if (isSubmit || (element === entered && !isToggle)) return;
      // A slider changes while the pointer is still down, and a list of options before it is up.
      if (press) release(press.x, press.y);
      entered = element;
      report({ type: "entry", checked: isToggle && Dom.matches(element, ":checked") }, moments.take(element));
    }

    /** What is done in a frame of another origin is heard only there, and only if the guide is allowed in. */
    function noticeFrame(): void {
      const frame = Dom.focusedFrame();
      if (frame && frame !== focusedFrame) moments.report({ type: "enterFrame" }, moments.take(frame));
      focusedFrame = frame;
    }

    function watchFrames(): void {
      clearTimeout(timer);
      if (!chrome.runtime.id) return;
      noticeFrame();
      timer = setTimeout(() => {
        watchFrames();
      }, FRAME_INTERVAL);
    }

    function heard(event: Event): void {
      // The extension was updated or removed, and nobody is left to hear it.
      if (!chrome.runtime.id) stop();
      if (!event.isTrusted || watchers.length === 0) return;
      if (event.type === "pagehide" && press) release(press.x, press.y);
      // The back/forward cache would bring the page back with listeners that nobody asked for.
      if (event.type === "pagehide" && event.currentTarget === window) stop();
      if (event.type === "blur" || event.type === "focus" || event.type === "pointerdown") noticeFrame();
      const element = Dom.targetOf(event);
      if (!element || isOurs(element)) return;
      const { clientX: x, clientY: y, button, detail } = event as PointerEvent;
      switch (event.type) {
        case "pointerdown":
          // The page is read now, since a menu item may be gone before the pointer is up.
          press = button === 0 ? { x, y, at: event.timeStamp, moment: moments.take(element) } : undefined;
          break;
        case "pointerup":
          release(x, y);
          break;
        case "click":
          // Enter causes a click of its own, on the control or on its form's button.
          if (detail === 0 && !isEnterDown)
            report({ type: "press", twice: false, dragged: false }, moments.take(element));
          break;
        case "keydown":
          pressKey(event as KeyboardEvent, element);
          break;
        case "keyup":
          isEnterDown = false;
          break;
        case "beforeinput":
        case "input":
          enter(event, element);
          break;
        case "focusout":
          // Going to the panel, to copy a value, takes the window's focus and leaves the field its own.
          if (entered && !press && !Dom.isActive(entered)) {
            entered = undefined;
            moments.report({ type: "leave" }, moments.take(null));
          }
          break;
        case "scroll":
          scrolling = { pane: element, newest: scrolling?.newest ?? registry.newest() };
          break;
      }
    }

    function depart(event: Event): void {
      const { navigationType, destination, downloadRequest } = event as NavigateEvent;
      if (press) release(press.x, press.y);
      if (navigationType === "traverse" || downloadRequest !== null) return;
      moments.report({ type: destination.sameDocument ? "reroute" : "depart" }, moments.take(null));
    }

    function listen(roots: Dom.Root[]): void {
      if (watchers.length === 0) {
        watchers = [Watch.events([window], TYPES, heard), Watch.events([navigation], ["navigate"], depart)];
        watchFrames();
      }
      watchers.at(0)?.include(roots.flatMap((root) => Dom.viewOf(root) ?? []));
    }

    function stop(): void {
      for (const watcher of watchers) watcher.stop();
      watchers = [];
      clearTimeout(timer);
      focusedFrame = null;
      press = lastPress = entered = scrolling = undefined;
    }

    return { listen, stop };
  }
}
