// Generated from the Rust types by a test in overlay/src/boundary.rs. Do not edit.

declare namespace Wire {
type ElementId = number;

type DocumentId = number;

type RawPage = { version: number, document: DocumentId, url: string, title: string, 
/**
 * Width and height in CSS pixels.
 */
viewport: [number, number], 
/**
 * The composed tree in reading order: shadow roots, slots and frames are already in place.
 */
nodes: Array<RawNode>, 
/**
 * Set when the probe stopped short of the whole page.
 */
cut: Cut | null, };

type RawNode = { 
/**
 * The root is at 0. A node's parent is the last node before it that is less deep.
 */
depth: number, text?: string, tag?: string, id?: ElementId, 
/**
 * Tells documents and shadow roots apart, since an `id` attribute holds only within one.
 */
scope?: number, attributes?: { [key in Attribute]?: string }, facts?: Array<Fact>, 
/**
 * Left, top, width and height as if nothing were scrolled. Absent when there is no box.
 */
bounds?: [number, number, number, number], 
/**
 * The caption of an `<input>` that is a button.
 */
caption?: string, };

type Attribute = "alt" | "aria-checked" | "aria-controls" | "aria-current" | "aria-disabled" | "aria-expanded" | "aria-haspopup" | "aria-hidden" | "aria-invalid" | "aria-label" | "aria-labelledby" | "aria-level" | "aria-modal" | "aria-placeholder" | "aria-pressed" | "aria-required" | "aria-selected" | "class" | "colspan" | "data-icon" | "for" | "href" | "id" | "inert" | "list" | "multiple" | "name" | "onclick" | "open" | "placeholder" | "popovertarget" | "readonly" | "required" | "role" | "scope" | "src" | "tabindex" | "title" | "type";

type Fact = "unrendered" | "folded" | "invisible" | "transparent" | "inline" | "clips" | "clippedAway" | "relative" | "absolute" | "fixed" | "rightToLeft" | "illegible" | "blends" | "uppercase" | "lowercase" | "capitalize" | "painted" | "private" | "pointer" | "editable" | "checked" | "disabled" | "modal" | "unreadable";

type Cut = "size" | "depth" | "time" | "change";

type ProbeRequest = { "type": "greet" } | { "type": "read" } | { "type": "reread", document: DocumentId, } | { "type": "inspect", elements: Array<ElementId>, } | { "type": "paint", scene: Scene, } | { "type": "reveal", rank: number, };

type ProbeReply = { "type": "done" } | { "type": "tree", json: string, } | { "type": "unchanged" } | { "type": "inspected", screen: Screen, } | { "type": "painted", pressable: boolean, } | { "type": "stale" };

type ProbeNotice = "changed" | "targetLost" | "dismissed";

type Scene = { 
/**
 * The document that the element ids belong to.
 */
document: DocumentId | null, beacons: Array<Beacon>, card: Card | null, };

type Beacon = { element: ElementId, 
/**
 * From 1, best first.
 */
rank: number, numbered: boolean, };

type Card = { title: string, body: string, 
/**
 * One line for each numbered beacon.
 */
choices: Array<string>, revealLabel: string, dismissLabel: string, };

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

type TabId = number;

type WindowId = number;

type PanelId = number;

type CallId = number;

type TabInfo = { id: TabId, window: WindowId, active: boolean, loading: boolean, incognito: boolean, 
/**
 * Chrome hides the URL and title of a tab that we have no grant for.
 */
url: string | null, title: string | null, };

type Shortcuts = { share: string | null, talk: string | null, };

type Event = { "type": "started", saved: string | null, blocked: string | null, crashed: boolean, } | { "type": "surveyed", tabs: Array<TabInfo>, kept: Array<string>, shortcuts: Shortcuts, } | { "type": "invoked", tab: TabInfo, talk: boolean, } | { "type": "tabUpdated", tab: TabInfo, } | { "type": "tabActivated", tab: TabId, window: WindowId, } | { "type": "tabClosed", tab: TabId, } | { "type": "panelOpened", panel: PanelId, window: WindowId, } | { "type": "panelClosed", panel: PanelId, } | { "type": "panelSaid", panel: PanelId, json: string, } | { "type": "probeReplied", tab: TabId, call: CallId, reply: ProbeReply | null, } | { "type": "captured", tab: TabId, call: CallId, picture: string | null, } | { "type": "probeSaid", tab: TabId, notice: ProbeNotice, } | { "type": "helperSaid", json: string, } | { "type": "helperClosed", error: string, } | { "type": "woke" };

type Effect = { "type": "callProbe", tab: TabId, call: CallId, request: ProbeRequest, } | { "type": "capture", tab: TabId, call: CallId, } | { "type": "markTab", tab: TabId, badge: string, tooltip: string, } | { "type": "tellPanel", panel: PanelId, json: string, } | { "type": "startHelper" } | { "type": "tellHelper", json: string, } | { "type": "stopHelper" } | { "type": "giveUpGrant", pattern: string, } | { "type": "save", json: string, } | { "type": "saveBlocked", json: string, } | { "type": "wakeAfter", ms: number, };

type RawVersion = 1;

type HostName = "dev.browser_guide.helper";
}
