// Generated from the Rust types by a test in overlay/src/boundary.rs. Do not edit.

declare namespace Wire {
type ElementId = number;

type DocumentId = number;

type Patch = { version: number, 
/**
 * Names this reading, for the next to be a difference from it.
 */
serial: number, 
/**
 * How many nodes the page has.
 */
size: number, document: DocumentId, url: string, title: string, viewport: [number, number], cut: Cut | null, 
/**
 * Lengths are whole numbers of the browser's layout unit, so that a shift is exact.
 */
unitsPerPixel: number, strings: Array<string>, attributes: Array<{ [key in Attribute]?: string }>, facts: Array<Array<Fact>>, 
/**
 * One entry after another, in reading order. A word in quotes is a place in the list of that name.
 *
 * - Nodes of the earlier reading: -1, the first, how many, and how far they have moved across and down.
 * - Text: -2, depth, "strings".
 * - An element: "strings" for its tag, depth, id, scope, "attributes" from 1 or else 0, "facts", and then width,
 *   height, left and top, or -1 for no box.
 */
nodes: number[], };

type Attribute = "alt" | "aria-checked" | "aria-controls" | "aria-current" | "aria-disabled" | "aria-expanded" | "aria-haspopup" | "aria-hidden" | "aria-invalid" | "aria-label" | "aria-labelledby" | "aria-level" | "aria-modal" | "aria-owns" | "aria-placeholder" | "aria-pressed" | "aria-required" | "aria-rowcount" | "aria-selected" | "aria-setsize" | "caption" | "class" | "colspan" | "data-agent-id" | "data-cy" | "data-icon" | "data-method" | "data-qa" | "data-target" | "data-test" | "data-test-id" | "data-testid" | "download" | "drawing" | "for" | "frame-path" | "href" | "id" | "inert" | "labelled-by-elements" | "list" | "multiple" | "name" | "onclick" | "open" | "placeholder" | "popovertarget" | "readonly" | "required" | "role" | "scope" | "size" | "src" | "tabindex" | "target" | "title" | "type";

type Fact = "unrendered" | "folded" | "invisible" | "transparent" | "inline" | "clips" | "clippedAway" | "relative" | "absolute" | "fixed" | "rightToLeft" | "illegible" | "blends" | "uppercase" | "lowercase" | "capitalize" | "painted" | "private" | "pointer" | "editable" | "field" | "value" | "choices" | "keypad" | "choice" | "pictured" | "covered" | "cropped" | "checked" | "disabled" | "modal" | "unreadable" | "foreign" | "sticky" | "lazy" | "showsOnHover" | "reacts" | "framed" | "red" | "orange" | "yellow" | "green" | "blue" | "purple" | "black";

type Cut = "size" | "depth" | "time" | "change";

type ProbeRequest = { "type": "greet" } | { "type": "read" } | { "type": "reread", document: DocumentId, serial: number, } | { "type": "inspect", elements: Array<ElementId>, } | { "type": "examine", element: ElementId, } | { "type": "paint", scene: Scene, } | { "type": "reveal", rank: number, };

type ProbeReply = { "type": "done" } | { "type": "tree", json: string, } | { "type": "unchanged" } | { "type": "inspected", screen: Screen, } | { "type": "examined", layout: Layout | null, } | { "type": "painted", pressable: boolean, spots: Array<Tracked>, } | { "type": "stale" };

type ProbeNotice = "changed" | "targetLost" | "dismissed" | "proceeded" | { "cued": ItemId } | { "gestured": Gesture } | { "sought": number } | { "moved": Array<Tracked> };

type Scene = { 
/**
 * The document that the element ids belong to.
 */
document: DocumentId | null, beacons: Array<Beacon>, card: Card | null, marks: Array<Mark>, 
/**
 * Covers the page, and takes every press.
 */
shield: Shield | null, 
/**
 * For a frame's probe, which draws nothing: the elements whose places it reports.
 */
tracked: Array<ElementId>, insets: Array<Inset>, 
/**
 * Whether the person's gestures are reported.
 */
listens: boolean, 
/**
 * Absent for the usual size in English.
 */
lettering: Lettering | null, };

type Beacon = { element: ElementId, 
/**
 * From 1, best first.
 */
rank: number, numbered: boolean, };

type FrameAddress = { path: string, 
/**
 * That of its URL. It is "null" for one such as `about:srcdoc`, whose page is its parent's.
 */
origin: string, size: [number, number], };

type Tracked = { element: ElementId, 
/**
 * Absent when it is no longer drawn.
 */
spot: Spot | null, };

type Inset = { element: ElementId, frame: ElementId, spot: Spot | null, };

type Spot = { whole: Edges, 
/**
 * The part that is in view, if any is.
 */
shown: Edges | null, 
/**
 * Which way to scroll, when it is out of view or under a bar that stays on screen.
 */
direction: Direction | null, };

type Edges = { left: number, top: number, right: number, bottom: number, };

type Direction = "up" | "down" | "left" | "right";

type CopyButton = { label: string, text: string, 
/**
 * Takes the label's place when the page does not allow the copy.
 */
refusal: string, };

type Card = { title: string, body: string, 
/**
 * One line for each numbered beacon.
 */
choices: Array<string>, 
/**
 * A recording has nothing to reveal. There the button moves the card to the other corner.
 */
revealLabel: string, dismissLabel: string, manner: Manner, 
/**
 * A field may open its suggestions there.
 */
keepsClearBelow: boolean, 
/**
 * "Step 2 of 5", and how far along that is from 0 to 100.
 */
progress: [string, number] | null, proceedLabel: string, copy: CopyButton | null, };

type Screen = { document: DocumentId, 
/**
 * Whether the page has changed or scrolled since its last reading began.
 */
changed: boolean, 
/**
 * The width and height that a screenshot covers, in CSS pixels.
 */
size: [number, number], 
/**
 * Only for the elements that are on screen.
 */
regions: Array<Region>, };

type Region = { element: ElementId, 
/**
 * Left, top, right and bottom.
 */
edges: [number, number, number, number], };

type Manner = "answer" | "walkthrough" | "recording";

type Lettering = { language: string, percent: number, };

type Mark = { 
/**
 * With none, it is fixed in the window.
 */
element: ElementId | null, text: string, figure: Figure, };

type Figure = { "type": "pin" } | { "type": "outline" } | { "type": "notice" } | { "type": "cue", note: ItemId, } | { "type": "stroke", shape: Shape, colour: Colour, points: Array<[number, number]>, };

type Shield = { "type": "pick" } | { "type": "draw", shape: Shape, colour: Colour, };

type Gesture = { kind: GestureKind, document: DocumentId, 
/**
 * The innermost element under the gesture that the probe has reported.
 */
element: ElementId | null, 
/**
 * The JSON of the raw tree, from before the page could react. Absent with no element.
 */
tree: string | null, 
/**
 * Any scrolling since the gesture before.
 */
scrolled: Scrolled | null, };

type GestureKind = { "type": "press", twice: boolean, dragged: boolean, } | { "type": "entry", checked: boolean, } | { "type": "leave" } | { "type": "key", key: Key, } | { "type": "enterFrame" } | { "type": "depart" } | { "type": "reroute" } | { "type": "pick" } | { "type": "stroke", points: Array<[number, number]>, regions: Array<Region>, };

type Scrolled = { 
/**
 * Absent for the page itself.
 */
pane: ElementId | null, x: number, y: number, 
/**
 * Any element with a higher number came after the scrolling began.
 */
newest: ElementId, };

type Key = "Enter" | "Tab" | "Escape";

type ItemId = number;

type Shape = "circle" | "box" | "arrow" | "pen";

type Colour = "red" | "orange" | "green" | "blue";

type Layout = { 
/**
 * Width and height in CSS pixels.
 */
viewport: [number, number], pixelRatio: number, element: Styled, parent: Styled | null, };

type Styled = { tag: string, 
/**
 * Left, top, width and height in its document's viewport.
 */
bounds: [number, number, number, number], 
/**
 * Computed layout properties, by name.
 */
styles: Array<[string, string]>, };

type Surface = "panel" | "welcome" | "practice";

type Store = "blocked" | "frames" | "keptMaps" | "preferences" | "recording" | "session";

type Stores = { saved: string | null, maps: string | null, 
/**
 * Those of the kept sites.
 */
keptMaps: string | null, blocked: string | null, 
/**
 * The sites that are granted only for their frames.
 */
frames: string | null, 
/**
 * The library's records, by key.
 */
records: { [key in string]?: string }, 
/**
 * The database that holds the records of images could not be read.
 */
lacksImages: boolean, 
/**
 * The whole library as version 0.1 stored it, until it has been moved into records.
 */
library: string | null, preferences: string | null, 
/**
 * The recording that was under way.
 */
recording: string | null, };

type TabId = number;

type WindowId = number;

type PanelId = number;

type CallId = number;

type TabInfo = { id: TabId, window: WindowId, 
/**
 * In its window's strip of tabs, from 0.
 */
index: number, active: boolean, loading: boolean, incognito: boolean, 
/**
 * Chrome hides the URL and title of a tab that we have no grant for.
 */
url: string | null, title: string | null, };

type FoundFrame = { 
/**
 * Chrome's id for its document.
 */
document: string, address: FrameAddress, };

type Shortcuts = { share: string | null, talk: string | null, 
/**
 * In a walkthrough.
 */
next: string | null, back: string | null, };

type Event = { "type": "started", stored: Stores, 
/**
 * The browser's own, such as `ja` or `zh-TW`.
 */
locale: string, crashed: boolean, } | { "type": "surveyed", tabs: Array<TabInfo>, kept: Array<string>, shortcuts: Shortcuts, } | { "type": "invoked", tab: TabInfo, talk: boolean, } | { "type": "stepped", forward: boolean, } | { "type": "tabOpened", tab: TabId, opener: TabId, } | { "type": "arranged", tabs: Array<TabInfo>, } | { "type": "windowFocused", window: WindowId, } | { "type": "tabUpdated", tab: TabInfo, } | { "type": "tabActivated", tab: TabId, window: WindowId, } | { "type": "tabClosed", tab: TabId, } | { "type": "panelOpened", panel: PanelId, window: WindowId, surface: Surface, 
/**
 * For a surface that is a tab of its own.
 */
tab: TabId | null, } | { "type": "panelClosed", panel: PanelId, } | { "type": "panelSaid", panel: PanelId, json: string, } | { "type": "probeReplied", tab: TabId, call: CallId, reply: ProbeReply | null, } | { "type": "captured", tab: TabId, call: CallId, jpeg: string | null, } | { "type": "framesFound", tab: TabId, call: CallId, frames: Array<FoundFrame>, } | { "type": "probeSaid", tab: TabId, 
/**
 * Chrome's id for the document, unless it is the top one.
 */
frame: string | null, notice: ProbeNotice, } | { "type": "helperSaid", json: string, } | { "type": "helperClosed", error: string, } | { "type": "storeRefused", store: Store, } | { "type": "recordsRefused", keys: Array<string>, wasMigration: boolean, } | { "type": "woke" };

type Effect = { "type": "callProbe", tab: TabId, call: CallId, request: ProbeRequest, 
/**
 * The origin that was checked against the blocked sites. A page of that origin gets the probe if it has none,
 * and a page of any other is left alone. With no origin, only a probe that is already there is called.
 */
origin: string | null, 
/**
 * Without waiting until the page has been parsed.
 */
urgent: boolean, } | { "type": "callFrame", tab: TabId, call: CallId, document: string, 
/**
 * Its elements are numbered from here on.
 */
firstId: ElementId, request: ProbeRequest, } | { "type": "findFrames", tab: TabId, call: CallId, } | { "type": "capture", tab: TabId, call: CallId, } | { "type": "markTab", tab: TabId, badge: string, colour: string, tooltip: string, } | { "type": "tellPanel", panel: PanelId, json: string, } | { "type": "startHelper" } | { "type": "tellHelper", json: string, } | { "type": "stopHelper" } | { "type": "giveUpGrant", pattern: string, } | { "type": "save", json: string, } | { "type": "saveMaps", json: string, } | { "type": "writeRecords", put: Array<[string, string]>, delete: Array<string>, isMigration: boolean, } | { "type": "store", store: Store, json: string, } | { "type": "wakeAfter", ms: number, } | { "type": "rest" };

type RawVersion = 2;

type HostName = "dev.browser_guide.helper";
}
